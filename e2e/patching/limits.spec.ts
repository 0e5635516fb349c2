import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import react from '@vitejs/plugin-react';
import sightline from 'sightline/vite';
import { build } from 'vite';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { PATCH_PATH, sign, SIGNATURE_HEADER } from '../../services/remote/vite/patch-protocol.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { connectHttp, type TestAgent } from '../../services/testing/mcp-client.ts';
import { serveApp } from '../support/vite-app.ts';
import { serveCopy } from './apps.ts';
import { useStage, WAYS } from './stage.ts';

const PATCH = { className: 'greeting', source: "() => 'patched'" };

let host: Awaited<ReturnType<typeof serve>>;
let agent: TestAgent;

test.beforeAll(async () => {
  host = await serve({ config: { allow: ['code'] } });
  agent = await connectHttp(host);
});

test.afterAll(async () => {
  await agent.close();
  await host.close();
});

test('patching is off until opted in, while sources can be read', async () => {
  const app = await serveCopy('react', { home: host.home });
  await agent.call('open_page', { url: app.url });
  expect(await agent.fail('patch_code', PATCH)).toMatchObject({
    code: 'FORBIDDEN',
    error: expect.stringContaining('--allow-hot-patching'),
  });
  expect((await agent.call('get_method_source', { className: 'greeting' })).source).toBe(
    "export const greeting = () => 'hello';",
  );
  await app.close();
});

test('a production build gives its original source by a minified name, and cannot be patched', async () => {
  const app = await serveApp('patch-react', { production: true, config: { build: { sourcemap: true } } });
  await agent.call('open_page', { url: app.url });
  const { elements } = await agent.call('find_elements', { target: { css: '#count' } });
  for (const className of ['Counter', elements[0].componentId]) {
    expect(await agent.call('get_method_source', { className, methodName: 'increment' })).toMatchObject({
      file: expect.stringMatching(/src\/Counter\.tsx$/),
      line: 6,
      source: expect.stringContaining('current + 1'),
    });
  }
  expect(await agent.fail('patch_code', PATCH)).toMatchObject({ code: 'UNSUPPORTED' });
  await app.close();
});

for (const way of WAYS) {
  test.describe(`A page that hangs ${way}`, () => {
    // The page answers every request until it hangs, and the test releases it only after the call has failed.
    // So the time-out cannot come before the hang, however slow the update is, nor after the hang has ended.
    const stage = useStage('react', way, undefined, { callTimeoutMs: 8000 });

    test('does not keep the patch that timed out', async () => {
      const slow = createServer().listen(0, '127.0.0.1');
      await once(slow, 'listening');
      const asked = once(slow, 'request');
      const url = `http://127.0.0.1:${(slow.address() as AddressInfo).port}/`;
      const hang = `((xhr) => (xhr.open('GET', '${url}', false), xhr.send(), 99))(new XMLHttpRequest())`;
      await stage.click('#count');
      const failure = await stage.agent.fail('patch_code', await stage.edited('pricing', 'UNIT', '10', hang));
      const [, response] = await asked;
      response.writeHead(200, { 'access-control-allow-origin': '*', connection: 'close' }).end();
      slow.close();

      expect(failure).toMatchObject({ code: 'TIMEOUT', error: expect.stringContaining('was taken back') });
      await stage.click('#count');
      await stage.shows('#price', '20');
      expect(await stage.agent.fail('revert_patch')).toMatchObject({ code: 'NOT_FOUND' });
    });
  });
}

test('the plugin adds nothing to a build', async () => {
  const built = async (...plugins) => {
    const outDir = tempFolder();
    const root = join(PACKAGE_ROOT, 'e2e/apps/patch-react');
    await build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [react(), plugins],
      build: { outDir },
    });
    return [readFileSync(join(outDir, 'index.html'), 'utf8'), readdirSync(outDir, { recursive: true })];
  };
  expect(await built(sightline({ hotPatching: true }))).toEqual(await built());
});

test('the plugin takes patches from its host alone, and drops them when the host stops', async () => {
  const app = await serveCopy('react', { hotPatching: true, home: host.home });
  const { origin, port } = new URL(app.url);
  const statusOf = async (request: object, token: string) => {
    const body = JSON.stringify(request);
    const headers = { [SIGNATURE_HEADER]: sign(body, token) };
    return (await fetch(origin + PATCH_PATH, { method: 'POST', body, headers })).status;
  };
  expect(await statusOf({ port: Number(port) }, host.address.token)).toBe(200);
  expect(await statusOf({ port: Number(port) }, 'another token')).toBe(401);
  expect(await statusOf({ port: 1 }, host.address.token)).toBe(401);

  const served = async () => (await fetch(`${app.url}src/greeting.js`)).text();
  await agent.call('open_page', { url: app.url });
  await agent.call('patch_code', PATCH);
  expect(await served()).toContain('patched');
  await host.close();
  await expect.poll(served).toContain('hello');
  await app.close();
});
