import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { tempProject, writeFiles } from '../../services/testing/project.ts';
import { serveSite } from '../apps/browser/serve.ts';
import { shareOwners } from './owners.ts';

const world = shareOwners();

const RUN = 'window.ran = true';
const link = (name) => ({ target: { role: 'link', name } });

/** The effects that a call is asked about. Each request is approved, up to the one for `refused`. */
async function askedOf(name, args, refused?) {
  const { host, ada } = world;
  const asked = [];
  const decide = ({ id, effect }) => {
    asked.push(effect);
    host.approvals.decide(id, { approved: effect !== refused });
  };
  host.approvals.on('requested', decide);
  await (refused ? ada.fail(name, args) : ada.call(name, args)).finally(() =>
    host.approvals.off('requested', decide),
  );
  return asked;
}

test('a mock passes the gate as what it can bring about', async () => {
  const { host, ada, site } = world;
  await ada.call('open_page', { url: site.url('/scripted') });
  host.policy.setRule({ effect: 'write', verdict: 'ask' });
  const typed = (type, body = 'x') => ({ headers: { 'Content-Type': type }, body });
  const redirect = (Location) => ({ status: 307, headers: { Location } });
  const cases = [
    [{ body: { items: [{ name: 'Tea <3', note: 'a <b>bold</b> one' }] } }],
    [{ url: '/data.json', body: '{"online": true}' }],
    [{ status: 500, body: 'Broken' }],
    [{ url: '/app.js', status: 404 }],
    [{ status: 502, ...typed('text/html', '<h1>Bad gateway</h1>') }],
    [typed('application/problem+json; charset=utf-8')],
    [typed('text/csv')],
    [{ status: 201, headers: { Location: '/api/items/1', Link: '</api/items?page=2>; rel="next"' } }],
    [{ url: '/app.js', body: RUN }, 'code'],
    [{ url: '/src/main.tsx?t=1', body: RUN }, 'code'],
    ...[
      'text/javascript',
      'TEXT/HTML',
      'image/svg+xml',
      'application/xhtml+xml',
      'text/css',
      'text/plain, text/html',
      '',
    ].map((type) => [typed(type), 'code']),
    [{ status: 500, ...typed('text/html', `<script>${RUN}</script>`) }, 'code'],
    [{ body: { bio: `<img src=x onerror="${RUN}">` } }, 'code'],
    [{ body: '{"bio": "\\u003cscript>1\\u003c/script>"}' }, 'code'],
    [{ body: { href: 'javascript:go()' } }, 'code'],
    [{ headers: { Refresh: '0; url=/me' } }, 'code'],
    [redirect('/lazy.js'), 'code'],
    [redirect('//outside.test/'), 'code', 'external'],
    [redirect('https:outside.test'), 'code', 'external'],
    [redirect(`data:text/javascript,${RUN}`), 'code', 'external'],
    [{ headers: { 'Set-Cookie': 'user=mallory' } }, 'write'],
    [{ headers: { 'Clear-Site-Data': '"*"' } }, 'destroy'],
  ];
  for (const [mock, ...effects] of cases) {
    const asked = await askedOf('emulate', { mocks: [{ url: '/api/items', ...mock }] });
    expect(asked, JSON.stringify(mock)).toEqual(effects);
  }
  expect(await askedOf('emulate', { colorScheme: 'dark', permissions: ['notifications'] })).toEqual([]);
  expect(await askedOf('emulate', { permissions: ['clipboard-read'] }, 'external')).toEqual(['external']);
});

test('with code denied, no mock runs, whichever request it answers', async () => {
  const { host, ada, person, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/scripted') });
  const runs = async () => {
    await ada.call('navigate_page', { action: 'reload' });
    return person.evaluate(tab, 'window.ran === true');
  };
  const script = { mocks: [{ url: '/app.js', body: RUN }] };
  host.policy.setRule({ effect: 'code', verdict: 'deny' });
  expect((await ada.fail('emulate', script)).code).toBe('DENIED');
  expect(await runs()).toBe(false);
  for (const mock of [
    { url: '/api/bundle' },
    { url: '/app.j', headers: { 'X-Content-Type-Options': 'none' } },
    { url: '/app.js', headers: { 'content-type': 'application/json' } },
    { url: '/app.js', status: 500, headers: { 'content-type': 'text/javascript' } },
  ]) {
    await ada.call('emulate', { mocks: [{ body: RUN, ...mock }] });
    expect(await runs(), JSON.stringify(mock)).toBe(false);
  }

  host.policy.setRule({ effect: 'code', verdict: 'allow' });
  await ada.call('emulate', script);
  expect(await runs()).toBe(true);
  const other = await serveSite();
  host.policy.setRule({ effect: 'code', app: `127.0.0.1:${other.port}`, verdict: 'deny' });
  expect((await ada.fail('navigate_page', { url: other.url('/scripted') })).code).toBe('DENIED');
  await other.close();
});

test('an upload is asked about unless the file is an ordinary one of the project', async () => {
  const { ada, project, site } = world;
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const ordinary = {
    'notes.txt': 'Tea',
    'fixtures/people.csv': 'name\nAda',
    '.github/logo.png': '\0',
    'ends-after-256-kb.txt': `${'\n'.repeat(256 * 1024)}${token}`,
    '.env.example': 'KEY=',
  };
  const hidden = {
    '.env': 'A=1',
    'api/.env.local': 'A=1',
    'certs/server.pem': 'x',
    '.git/config': 'x',
    'dump/db.sql': 'x',
    'docs/draft.md': 'x',
    'settings.json': `{"token": "${token}"}`,
    'ends-within-256-kb.txt': token.padStart(256 * 1024, '\n'),
  };
  writeFiles(project, { ...ordinary, ...hidden, '.gitignore': 'dump/', 'docs/.sightlineignore': 'draft.md' });
  const outside = join(tempProject({ 'a.txt': 'x' }), 'a.txt');
  symlinkSync('.env', join(project, 'innocent.txt'));
  symlinkSync(outside, join(project, 'away.txt'));

  await ada.call('open_page', { url: site.url('/scripted') });
  const upload = (path) => ({ target: { css: '[type=file]' }, paths: [path] });
  for (const path of [...Object.keys(hidden), 'innocent.txt', 'away.txt', outside, 'fixtures/../.env'])
    expect(await askedOf('upload_file', upload(path), 'external'), path).toEqual(['external']);
  expect(await ada.call('take_snapshot')).toContain('"Scripted"');
  for (const path of Object.keys(ordinary))
    expect(await askedOf('upload_file', upload(path)), path).toEqual([]);
  expect(await ada.call('take_snapshot')).toContain('Got .env.example');
});

for (const effect of ['interact', 'read'] as const) {
  test(`a rule that denies ${effect} for an app stops every way to it`, async () => {
    const { host, ada, person, site } = world;
    const denied = await serveSite();
    host.policy.setRule({ effect, app: `localhost:${denied.port}`, verdict: 'deny' });
    const tab = await ada.call('open_page', { url: site.url(`/scripted?to=${denied.url('/me')}`) });
    const ways = [
      ...['localhost', '127.0.0.1', 'any.localhost'].map((name) => [
        'open_page',
        { url: denied.url('/me', name) },
      ]),
      ['open_page', { url: site.url(`/redirect?to=${denied.url('/me')}`) }],
      ['navigate_page', { url: denied.url('/me') }],
      ['navigate_page', { url: `/redirect?to=${denied.url('/me')}` }],
      ['click', link('Link')],
      ['click', link('Popup')],
    ] as const;
    for (const [name, args] of ways)
      expect(
        (await ada.fail(name, { ...args, ...(name !== 'open_page' && { pageId: tab.pageId }) })).code,
      ).toBe('DENIED');

    const logged = (text) =>
      expect.poll(async () => JSON.stringify(await ada.call('get_console_logs'))).toContain(text);
    await ada.call('simulate_event', { events: [{ targetId: 'link', type: 'click' }] });
    await logged('tried by itself');
    await person.evaluate(
      tab,
      `void document.body.append(Object.assign(document.createElement('iframe'), { src: link.href }))`,
    );
    await logged('An iframe of');
    expect(denied.visits).toEqual([]);
    expect((await ada.call('list_pages')).pages).toMatchObject([{ pageId: tab.pageId, title: 'Scripted' }]);
    expect((await person.call('open_page', { url: denied.url('/me') })).title).toBe('Me');
    await denied.close();
  });
}

test('a rule that asks for an app asks once, and a grant for one site is none for the next', async () => {
  const { host, ada, site } = world;
  await ada.call('open_page', { url: site.url('/me') });
  const other = await serveSite();
  host.policy.setRule({ effect: 'interact', app: `127.0.0.1:${other.port}`, verdict: 'ask' });
  expect(await askedOf('navigate_page', { url: other.url('/me') })).toEqual(['interact']);
  await other.close();

  const opening = ada.call('open_page', { url: site.url('/me', 'one.outside.test') });
  const { id, place } = await host.nextRequest();
  expect(place.app).toBe(`one.outside.test:${site.port}`);
  host.approvals.decide(id, { approved: true, span: 'connection' });
  await opening;
  expect(await askedOf('open_page', { url: site.url('/me', 'one.outside.test') })).toEqual([]);
  expect(await askedOf('open_page', { url: site.url('/me', 'two.outside.test') }, 'external')).toEqual([
    'external',
  ]);
});

test('no address or route runs script or leads off the app', async () => {
  const { ada, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/scripted') });
  for (const url of [
    `javascript:${RUN}`,
    ` Java\nScript:${RUN}`,
    `data:text/html,x`,
    `view-source:${site.url('/me')}`,
  ])
    await ada.fail('navigate_page', { url });
  for (const hash of [
    'http://outside.test/',
    '//outside.test',
    '/.//outside.test',
    site.url('//outside.test'),
  ])
    expect((await ada.fail('set_route', { hash })).code, hash).toBe('INVALID_ARGUMENT');
  expect((await ada.call('list_pages')).pages).toMatchObject([{ url: site.url('/scripted') }]);
  expect(await world.person.evaluate(tab, 'window.ran')).toBeNull();
});
