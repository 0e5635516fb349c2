import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { serve } from '../../testing/host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';

const read = { id: 'cart', properties: ['id'] };
let host, agent;
beforeAll(async () => {
  host = await serve();
  await connectApp(host);
  agent = await connectHttp(host);
});
afterEach(() => agent.call('get_instance_properties', read));
afterAll(async () => {
  await agent.close();
  await host.close();
});

async function statusOf(path, headers) {
  const authorization = `Bearer ${host.address.token}`;
  const sent = request(new URL(path, host.address.mcpUrl), {
    method: 'POST',
    headers: { authorization, ...headers },
  });
  const [response] = await once(sent.end(), 'response');
  sent.destroy();
  return response.statusCode;
}

test.each([
  [401, { authorization: '' }],
  [401, { authorization: 'Bearer wrong' }],
  [403, { origin: 'https://site.test' }],
  [403, { origin: 'http://localhost:5173' }],
  [403, { origin: 'null' }],
  [403, { host: 'rebound.test:8082' }],
  [403, { host: '127.0.0.1.rebound.test' }],
])('every route answers %i to %j', async (status, headers) => {
  for (const path of ['/mcp', '/mcp/all', '/api/neural-link/healthcheck', '/status', '/stop']) {
    expect(await statusOf(path, headers)).toBe(status);
  }
  expect(
    await statusOf('/shim/all', { ...headers, connection: 'Upgrade', upgrade: 'sightline-shim/1' }),
  ).toBe(status);
});

test('a client that offers HTTP/2 is served without it', async () => {
  expect(await statusOf('/api/neural-link/healthcheck', { connection: 'Upgrade', upgrade: 'h2c' })).toBe(200);
});

test('a shim of another protocol is refused', async () => {
  expect(await statusOf('/shim/all', { connection: 'Upgrade', upgrade: 'sightline-shim/2' })).toBe(422);
});

test.each([
  [{ properties: ['id'] }, '"id" is missing: expected string.'],
  [{ id: 7, properties: ['id'] }, '"id": expected string, received number.'],
  [{ id: 'cart', properties: ['id', 2] }, '"properties[1]": expected string, received number.'],
  [{ ...read, propertys: [] }, 'Unknown argument "propertys".'],
  [{ ...read, maxTokens: 'many' }, '"maxTokens": expected number, received string.'],
])('the arguments %j are refused by name', async (args, error) => {
  const hint = expect.stringContaining('properties: string[]');
  expect(await agent.fail('get_instance_properties', args)).toEqual({
    code: 'INVALID_ARGUMENT',
    error,
    hint,
  });
});

test("a client's own additions to a call are let through", async () => {
  const args = { ...read, wait_for_previous: true };
  expect(await agent.call('mcp__sightline__get_instance_properties', args)).toEqual({
    properties: { id: 'cart' },
  });
});

test.each([
  ['not JSON', 400, 'not JSON', () => '{"id":'],
  ['a list', 400, 'must be a JSON object', () => '[]'],
  ['too deep', 400, 'deeper than 256', () => `{"id":${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
])('a body that is %s is refused', async (_, status, cause, body) => {
  expect(await postApi(host, 'neural-link/get_instance_properties', body())).toMatchObject({
    status,
    body: { error: expect.stringContaining(cause) },
  });
});

test('a body over 64 MB is refused before it is read', async () => {
  expect(await statusOf('/mcp', { 'content-length': 65 * 2 ** 20 })).toBe(413);
});

test('an unknown set or tool is named', async () => {
  expect((await postApi(host, 'nowhere/healthcheck')).body.hint).toContain('neural-link');
  expect((await postApi(host, 'host/call_method')).body.hint).toContain('neural-link');
});
