import { describe, expect, test } from 'vitest';
import { storedText } from '../../testing/disk.ts';
import { tempHome } from '../../testing/host.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { supervisedApp } from '../../testing/supervised-app.ts';
import { Settings } from '../settings/settings.ts';
import { MASK, Secrets } from './secrets.ts';

const newSecrets = (config?: object) => new Secrets(new Settings(tempHome(config), {}));
const starred = (value: unknown) => JSON.parse(JSON.stringify(value).replace(MASK, '*'));

// Put together here, so that no scanner takes this file for a leak.
const githubToken = `ghp_${'a1B2'.repeat(9)}`;
const jwt = `eyJ${'hbGciOiJI'}.eyJ${'zdWIiOiIx'}.c2lnbmF0dXJl`;

describe('masking', () => {
  test.each([
    [{ password: 'pw' }, { password: '*' }],
    [{ user: { accessToken: 'abc', name: 'Ada' } }, { user: { accessToken: '*', name: 'Ada' } }],
    [
      { 'state.api_key': 'abc', 'X-Auth-Token': 'abc' },
      { 'state.api_key': '*', 'X-Auth-Token': '*' },
    ],
    [
      { Authorization: 'Basic YTpi', 'set-cookie': ['a=b'] },
      { Authorization: '*', 'set-cookie': ['*'] },
    ],
    [[{ name: 'Cookie', value: 'a=b' }], [{ name: 'Cookie', value: '*' }]],
    [[['authorization', 'abc']], [['authorization', '*']]],
    [
      { path: 'form.password', before: '', after: 'pw' },
      { path: 'form.password', before: '', after: '*' },
    ],
    [
      { type: 'password', value: 'pw' },
      { type: 'password', value: '*' },
    ],
    [
      { target: { name: 'Password' }, value: 'pw' },
      { target: { name: 'Password' }, value: '*' },
    ],
    [{ token: { access: 'abc', expiresIn: 3600 } }, { token: { access: '*', expiresIn: 3600 } }],
    [{ tokens: { refresh: 'abc', github: 'x9-k2' } }, { tokens: { refresh: '*', github: '*' } }],
    [
      { apiKeys: ['abc', 123456], passwords: [['abc']], accessTokens: ['abc'] },
      { apiKeys: ['*', '*'], passwords: [['*']], accessTokens: ['*'] },
    ],
    [{ api_keys: [{ id: 7, name: 'CI', key: 'abc' }] }, { api_keys: [{ id: 7, name: 'CI', key: '*' }] }],
    [{ secret: { a: { b: ['abc'], code: 4711 } } }, { secret: { a: { b: ['*'], code: '*' } } }],
    [
      { password: 123456, cvv: 123, pin: 4711, OTP: '012345' },
      { password: '*', cvv: '*', pin: '*', OTP: '*' },
    ],
    [
      { password: { value: 'abc', error: 'Too short', touched: true } },
      { password: { value: '*', error: 'Too short', touched: true } },
    ],
    [
      { path: 'auth.token.access', after: 'abc' },
      { path: 'auth.token.access', after: '*' },
    ],
    [{ [`/a?token=abc&page=${10_000}`]: 1 }, { '/a?token=*&page=10000': 1 }],
    [
      { key: 'password', oldValue: 'abc', newValue: 'def' },
      { key: 'password', oldValue: '*', newValue: '*' },
    ],
    [
      ['--password', 'abc', '--token', '--port', '80'],
      ['--password', '*', '--token', '--port', '80'],
    ],
    [
      { rawHeaders: ['Authorization', 'abc', 'Vary', 'Cookie', 'Host', 'a'] },
      { rawHeaders: ['Authorization', '*', 'Vary', 'Cookie', 'Host', 'a'] },
    ],
    [
      { pw: 'abc123def', bearer: 'def456abc', seedPhrase: 'apple pear' },
      { pw: '*', bearer: '*', seedPhrase: '*' },
    ],
    [`pushed with ${githubToken}.`, 'pushed with *.'],
    [`jwt ${jwt}`, 'jwt *'],
    [
      { secrets: { stripe: 'abc' }, credentials: { user: 'ada', pass: 'pw' } },
      { secrets: { stripe: '*' }, credentials: { user: 'ada', pass: '*' } },
    ],
    ['PORT=80\nDB_PASSWORD="pw"', 'PORT=80\nDB_PASSWORD="*"'],
    [
      { token: 'abc12345xyz', note: 'sent abc12345xyz' },
      { token: '*', note: 'sent *' },
    ],
    ['sent Bearer abc123def456', 'sent Bearer *'],
    ['http://localhost/a?q=1&access_token=abc#top', 'http://localhost/a?q=1&access_token=*#top'],
    ['postgres://ada:pw@localhost/db', 'postgres://ada:*@localhost/db'],
    ['{"user":"ada","password":"p\\"w"}', '{"user":"ada","password":"*"}'],
    ['-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY----- ok', '* ok'],
  ])('%j', (value, expected) => {
    expect(starred(newSecrets().mask(value))).toEqual(expected);
  });

  test.each([
    { id: '3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c', commit: '4d2c2ab9f1e0c3b7a6d5e4f3a2b1c0d9e8f7a6b5' },
    {
      tokenCount: '12',
      maxTokens: 500,
      nextPageToken: 'abc',
      showPassword: true,
      key: 'row-1',
      author: 'Ada',
    },
    { errors: { password: 'Too short' }, credentials: 'include', password: '' },
    {
      source: 'fetch(`/api?token=${token}`);',
      row: { name: 'Chocolate Chip Cookie', value: 'in stock' },
      menu: [['Cookie', '2.50']],
    },
    { password: { message: 'Too short', type: 'minLength' }, errors: { token: ['Has expired'] } },
    {
      tokens: [{ type: 'Identifier', value: 'total', start: 120 }],
      token: { type: 'Punctuator', value: '(' },
    },
    { tokens: ['The', ' cat', 1437], usage: { inputTokens: 1500, tokens: 900 }, cookies: 250 },
    {
      token: { colorPrimary: '#1677ff', fontFamily: 'Inter', gap: '4px' },
      tokens: { brand: 'rgb(0, 0, 0)' },
    },
    { pin: { lat: 520, label: 'Home' }, auth: { user: { uid: 'a8f7s6d5' } }, forgotPassword: 'Forgot it?' },
    { skipped: { secret: 120 }, skippedFiles: { secret: ['.env', 'k8s/prod1.pem'] } },
    { token: '[Object, 3 keys: state.token]', getToken: '[Function getToken]' },
    { properties: ['password', 'email'], returnProperties: ['token', 'id'] },
    { text: 'Enter your password. The Bearer of bad news uses sk-learn-compatible-estimators.' },
    { url: 'http://localhost:5173/@vite/client?t=1', className: 'task-list-item-with-a-long-name' },
  ])('leaves %j as it is', (value) => {
    expect(newSecrets().mask(value)).toBe(value);
  });

  test('a known value is found in any spelling, and a short one only alone', () => {
    const secrets = newSecrets();
    secrets.remember('p@ss "word" 1');
    secrets.remember('cat');
    const texts = ['is p@ss "word" 1!', 'x=p%40ss+%22word%22+1', '{"a":"p@ss \\"word\\" 1"}', 'cat', 'a cat'];
    expect(starred(secrets.mask(texts))).toEqual(['is *!', 'x=*', '{"a":"*"}', '*', 'a cat']);
  });

  test('an everyday word that is used as a password is masked by its key alone', () => {
    const secrets = newSecrets();
    secrets.remember('password');
    expect(starred(secrets.mask({ password: 'password', link: 'Forgot password?' }))).toEqual({
      password: '*',
      link: 'Forgot password?',
    });
  });

  test('neither a huge password nor a table of tokens makes it forget one', () => {
    const secrets = newSecrets();
    secrets.remember('correct horse');
    secrets.remember('密'.repeat(4000));
    for (let table = 0; table < 10; table++) {
      secrets.mask(
        Array.from({ length: 300 }, (_, row) => ({ name: 'row', token: `token-${table}-${row}` })),
      );
    }
    expect(starred(secrets.mask(['is correct horse', '密'.repeat(4000)]))).toEqual(['is *', '*']);
  });

  test('masking twice changes nothing more, and the person can reveal it', () => {
    const secrets = newSecrets();
    secrets.remember('masked');
    const value = { password: 'hunter2!x', url: `/a?token=${githubToken}` };
    const masked = secrets.mask(value);
    expect(secrets.mask(masked)).toEqual(masked);
    expect(secrets.reveal(masked)).toEqual(value);
  });

  test.each([
    ['auth.token', 'abc', '*'],
    ['credentials', { user: 'ada', stripe: 'abc' }, { user: 'ada', stripe: '*' }],
    ['credentials.stripe', 'abc', '*'],
    ['credentials.user', 'ada', 'ada'],
  ])('a value that was asked for by the path %s is masked as it is in the whole', (path, data, masked) => {
    const secrets = newSecrets();
    expect(starred(secrets.mask({ data }, { arguments: { path } }))).toEqual({ data: masked });
    expect(starred(secrets.mask({ [`state.${path}`]: data }))).toEqual({ [`state.${path}`]: masked });
    expect(starred(secrets.mask({ path, after: data }))).toEqual({ path, after: masked });
  });

  test('the start of a known value is masked in a text that was cut', () => {
    const secrets = newSecrets();
    secrets.remember('correct horse');
    expect(starred(secrets.mask(['is correct h… (4 more characters)', 'is correct']))).toEqual([
      'is *… (4 more characters)',
      'is correct',
    ]);
  });

  test('a large value is masked as its parts are', async () => {
    const secrets = newSecrets();
    const row = (id) => ({ id, note: `see /a?token=t${id}`, headers: [['cookie', 'a=b']], password: 'pw' });
    const rows = Array.from({ length: 3000 }, (_, id) => row(id));
    const maskedRows = rows.map((one) => secrets.mask(one));
    const whole = (list, key) => ({ list, byId: { ...list }, apiKeys: Array(9000).fill(key) });
    expect(await secrets.maskInSlices(whole(rows, 'pw'))).toEqual(whole(maskedRows, maskedRows[0].password));
  });

  test('a number that was masked is revealed as a number', () => {
    const secrets = newSecrets();
    expect(secrets.reveal(secrets.mask({ pin: 4711 }))).toEqual({ pin: 4711 });
  });

  test('the setting turns it off', () => {
    expect(newSecrets({ maskSecrets: false }).mask({ password: 'pw' })).toEqual({ password: 'pw' });
  });
});

describe('through the pipeline', () => {
  const state = { draft: 'correct horse', apiKey: 'k-1' };
  const answer = (method, { args }) => (method === 'call_method' ? { result: args } : { properties: state });

  test("a password field's value reaches no reply and no file", async () => {
    const { host, app, agent } = await supervisedApp({}, { answer });
    app.send({ method: 'secret_values', params: { values: ['correct horse'] } });
    app.send({ method: 'console_log', params: { type: 'log', message: 'Sent correct horse', timestamp: 1 } });

    const reply = await agent.call('get_instance_properties', {
      id: 'form',
      properties: ['draft', 'apiKey'],
    });
    expect(starred(reply)).toEqual({ properties: { draft: '*', apiKey: '*' } });
    await host.close();
    expect(storedText(host.home)).toContain('Sent [masked:');
    expect(storedText(host.home)).not.toMatch(/correct horse|k-1/);
  });

  test('a mask written back is the real value where it came from, and refused elsewhere', async () => {
    const { agent, app, methodCalls } = await supervisedApp({ allow: ['code'] }, { answer });
    app.send({ method: 'secret_values', params: { values: ['correct horse'] } });
    const { properties } = await agent.call('get_instance_properties', { id: 'form', properties: ['draft'] });

    const echoed = await agent.call('call_method', { id: 'form', method: 'set', args: [properties] });
    expect(methodCalls()[0].params.args).toEqual([state]);
    expect(echoed.result).toEqual([properties]);

    for (const write of [
      { id: 'form', args: [{ title: properties.draft }] },
      { id: 'banner', args: [{ draft: properties.draft }] },
      { id: 'banner', args: [{ apiKey: properties.apiKey }] },
      { id: 'form', args: [{ labels: { apiKey: properties.apiKey } }] },
      { id: 'form', args: [{ apiKey: '[masked:00000000]' }] },
    ]) {
      expect(await agent.fail('call_method', { method: 'set', ...write })).toMatchObject({
        code: 'INVALID_ARGUMENT',
      });
    }
    expect(methodCalls()).toHaveLength(1);
  });

  test('a mask is not written to another app, nor where it would no longer be masked', async () => {
    const link = `see ${githubToken}`;
    const options = { answer: (method) => (method === 'call_method' ? {} : { properties: { link } }) };
    const { host, agent, app, methodCalls } = await supervisedApp({ allow: ['code'] }, options);
    const other = await connectApp(host, { ...options, appName: 'other' });
    const form = { id: 'form', sessionId: app.id };
    const read = (await agent.call('get_instance_properties', { ...form, properties: ['link'] })).properties;
    const write = (text: string) => ({ ...form, method: 'set', args: [{ link: text }] });

    for (const refused of [write(read.link.replace(' ', '')), { ...write(read.link), sessionId: other.id }])
      expect((await agent.fail('call_method', refused)).code).toBe('INVALID_ARGUMENT');
    await agent.call('call_method', write(`Do ${read.link}`));
    expect(methodCalls().map(({ params }) => params.args)).toEqual([[{ link: `Do ${link}` }]]);
  });
});
