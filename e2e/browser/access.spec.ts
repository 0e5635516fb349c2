import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { storedText } from '../../services/testing/disk.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { makeCertificate, startFront } from '../../services/testing/network.ts';
import { serveCopy } from '../patching/apps.ts';
import { expect, launch, launchCenter, onBothBackends, read, test } from './fixtures.ts';

const LOGIN = 'ada:correct horse';
const COUNTER = { className: 'Counter' };

let app, secure, guarded, outside;
test.beforeAll(async () => {
  app = await serveCopy('react');
  secure = await startFront(app.url, { certificate: await makeCertificate('localhost') });
  guarded = await startFront(app.url, { login: LOGIN });
  outside = `https://allowed.outside.test:${secure.port}`;
});
test.afterAll(async () => {
  for (const server of [secure, guarded, app]) await server.close();
});

onBothBackends((backend) => {
  test('a self-signed server on loopback opens, and its sources are read', async ({ agent, open }) => {
    for (const name of ['localhost', '127.0.0.1', 'shop.localhost']) {
      expect((await open(`https://${name}:${secure.port}/`)).errors).toBeUndefined();
      expect((await agent.call('get_method_source', COUNTER)).source).toContain('useState');
    }
  });

  test('elsewhere, it opens only if the person trusts it, whatever the policy allows', async () => {
    const host = await launch(backend, { allow: ['external', 'code'], trustedOrigins: [outside] });
    const agent = await connectHttp(host);
    expect(await agent.fail('open_page', { url: outside.replace('allowed.', 'other.') })).toMatchObject({
      error: expect.stringContaining('certificate is not trusted'),
      hint: expect.stringContaining('trustedOrigins'),
    });
    await agent.call('open_page', { url: outside });
    expect(await read(agent, "document.querySelector('#count').textContent")).toBe('0');
    await agent.close();
    await host.close();
  });

  test('basic authentication is a dialog, and its password is not kept', async ({ agent, open, host }) => {
    const url = `http://127.0.0.1:${guarded.port}/`;
    const asks = { type: 'authentication', message: expect.stringContaining('asks for a user name') };
    expect((await open(url)).dialog).toEqual(asks);
    expect(JSON.stringify(await agent.call('handle_dialog', { accept: false }))).toContain('Keep out');

    await open(url);
    expect((await open(url)).dialog).toEqual(asks);
    expect((await agent.fail('handle_dialog', { accept: true, text: 'ada' })).error).toContain(
      'user:password',
    );
    const wrong = await agent.call('handle_dialog', { accept: true, text: 'ada:guess' });
    expect(wrong.dialog.message).toContain('refused that sign-in');
    expect((await agent.call('handle_dialog', { accept: true, text: LOGIN })).navigated.url).toBe(url);
    expect((await agent.call('get_method_source', COUNTER)).source).toContain('useState');
    expect(JSON.stringify(await agent.call('get_activity'))).not.toContain('correct horse');
    expect(storedText(join(host.home, 'journal'))).not.toContain('correct horse');
  });
});

test('the person trusts a certificate, and signs in, from the Browser panel', async () => {
  const center = await launchCenter({ allowedOrigins: [outside] });
  const agent = await connectHttp(center);
  const main = await center.show('Browser');
  await agent.fail('open_page', { url: outside });
  await main.getByRole('button', { name: 'Trust' }).click();
  await expect.poll(() => readFileSync(join(center.home, 'config.json'), 'utf8')).toContain('trustedOrigins');
  await agent.call('open_page', { url: outside });

  await agent.call('navigate_page', { url: `http://127.0.0.1:${guarded.port}/` });
  await main.getByLabel('User name').fill('ada');
  await main.getByLabel('Password').fill('correct horse');
  await main.getByRole('button', { name: 'Sign in' }).click();
  await expect(main.getByLabel('Password')).toBeHidden();
  await agent.call('wait_for', { target: { css: '#count' } });
  await agent.close();
  await center.close();
});
