import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PATCH_PATH, sign, SIGNATURE_HEADER } from '../../services/remote/vite/patch-protocol.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { makeCertificate, startFront } from '../../services/testing/network.ts';
import { serveCopy } from './apps.ts';

const EDIT = { file: 'src/Counter.tsx', oldText: 'id="count"', newText: 'id="count" title="Patched"' };
const PATCHED = { target: { css: '[title=Patched]' } };

let host, agent;
test.beforeAll(async () => {
  host = await serve({ config: { allow: ['code'], allowHotPatching: true } });
  agent = await connectHttp(host);
});
test.afterAll(async () => {
  await agent.close();
  await host.close();
});

test("libraries in a cacheDir outside node_modules are not the app's code", async () => {
  const app = await serveCopy('react', undefined, { cacheDir: join(tempFolder(), 'cache') });
  await agent.call('open_page', { url: app.url });
  await agent.call('patch_code', EDIT);
  await agent.call('wait_for', PATCHED);
  const { trace } = await agent.call('click', { target: { css: 'button', nth: 0 }, trace: true });
  expect(JSON.stringify(trace.ran)).toContain('src/');
  expect(JSON.stringify(trace.ran)).not.toContain('/deps/');
  await agent.call('close_page');
  await app.close();
});

test('the plugin patches behind an https reverse proxy, and takes no request for another server', async () => {
  const app = await serveCopy('react', { hotPatching: true, home: host.home });
  const front = await startFront(app.url, { certificate: await makeCertificate('localhost') });
  await agent.call('open_page', { url: `https://localhost:${front.port}/` });
  await agent.call('patch_code', EDIT);
  expect(await (await fetch(`${app.url}src/Counter.tsx`)).text()).toContain('Patched');
  await agent.call('wait_for', PATCHED);

  const statusFor = async (port: number, more = {}) => {
    const body = JSON.stringify({ port, host: `localhost:${port}` });
    const headers = { [SIGNATURE_HEADER]: sign(body, host.address.token), ...more };
    return (await fetch(new URL(PATCH_PATH, app.url), { method: 'POST', body, headers })).status;
  };
  expect(await statusFor(front.port)).toBe(200);
  expect(await statusFor(front.port, { origin: 'http://localhost:1' })).toBe(401);
  expect(await statusFor(1)).toBe(401);
  await agent.call('close_page');
  front.close();
  await app.close();
});
