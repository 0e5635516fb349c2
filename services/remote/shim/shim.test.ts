import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readHostFile } from '../../base/host-file.ts';
import { sightline } from '../../testing/command-line.ts';
import { storedText } from '../../testing/disk.ts';
import { serve, tempHome } from '../../testing/host.ts';
import { connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { seededRandom } from '../../testing/seeded-random.ts';

const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const initialize = line({
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
});
const messagesIn = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((text) => JSON.parse(text));

test('ten shims at once start one host, which outlives them', async () => {
  const home = tempHome();
  onTestFinished(() => sightline(home, ['stop']));
  const agents = await Promise.all(
    Array.from({ length: 10 }, () => connectShim({ home }, { set: 'neural-link' })),
  );
  for (const agent of agents) await agent.client.listTools();
  expect((await agents[0].call('healthcheck')).agents).toHaveLength(10);
  await Promise.all(agents.map((agent) => agent.close()));

  expect(storedText(join(home, 'logs')).match(/"Started"/g)).toHaveLength(1);
  expect((await sightline(home, ['status'])).code).toBe(0);
}, 120_000);

test('a killed host fails the open call, and the next call finds a new one that denies as much', async () => {
  const host = await serve({ flags: ['--deny', 'write'] });
  onTestFinished(() => sightline(host.home, ['stop']));
  const app = await connectApp(host, { answer: () => new Promise(() => undefined) });
  const agent = await connectShim(host, { name: 'ada', set: 'neural-link' });
  const open = agent.fail('get_instance_properties', { id: 'cart', properties: ['id'] });
  await expect.poll(() => app.requests).toHaveLength(1);

  await host.close('SIGKILL');
  expect((await open).error).toContain('may or may not have run');
  await agent.client.ping();
  expect(readHostFile(host.home)).toBeUndefined();
  expect((await agent.call('healthcheck')).agents).toEqual(['ada']);
  expect(await agent.fail('manage_connection', { action: 'start' })).toMatchObject({ code: 'DENIED' });
  expect(readHostFile(host.home).pid).not.toBe(host.address.pid);
  await agent.close();
});

test('bad lines are answered, later ones are served, and the shim exits at the end of its input', async () => {
  const host = await serve();
  onTestFinished(() => host.close());
  const input = [
    initialize,
    '{"broken\n',
    '\r\n',
    '[]\n',
    `"${'x'.repeat(65 * 2 ** 20)}"\n`,
    line({ id: 1, method: 'ping' }),
  ];
  const { code, stdout } = await sightline(host.home, ['mcp'], { input: input.join('') });

  expect(code).toBe(0);
  const messages = messagesIn(stdout);
  expect(messages.flatMap(({ error }) => error?.code ?? [])).toEqual([-32700, -32600, -32600]);
  expect(messages.filter(({ result }) => result).map(({ id }) => id)).toEqual([0, 1]);
});

test('a stream of mangled messages leaves the shim and the host serving', async () => {
  const host = await serve();
  onTestFinished(() => host.close());
  const random = seededRandom(7);
  const call = line({
    id: 5,
    method: 'tools/call',
    params: { name: 'get_activity', arguments: { limit: 1 } },
  });
  const pieces = ['null', '[]', '{}', '"', '1e999', '\0', '\ud800', '"method":7,', '"id":{},', '"params":3,'];
  const mangled = Array.from({ length: 1000 }, () => {
    const at = random.below(call.length - 1);
    return `${call.slice(0, at)}${random.pick(pieces)}${call.slice(at + random.below(8)).trimEnd()}\n`;
  });
  const input = [initialize, line({ id: 'first', method: 'ping' }), ...mangled].join('');
  const { code, stdout } = await sightline(host.home, ['mcp'], { input });

  expect(code).toBe(0);
  expect(messagesIn(stdout)).toContainEqual({ jsonrpc: '2.0', id: 'first', result: {} });
  expect((await sightline(host.home, ['call', 'get_activity'])).code).toBe(0);
});

test('a host of another protocol version is refused in plain words', async () => {
  const host = await serve();
  onTestFinished(() => host.close());
  writeFileSync(
    join(host.home, 'host.json'),
    JSON.stringify({ ...host.address, protocol: 2, version: '9.0.0' }),
  );
  const { code, stdout, stderr } = await sightline(host.home, ['mcp'], { input: initialize });

  expect(code).toBe(1);
  expect(stderr).toMatch(/running Sightline \(9\.0\.0.*speaks protocol version 2/);
  expect(messagesIn(stdout)[0].error.message).toContain('speaks protocol version 2');
});

test('a host that cannot start has its reason passed on', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { port } = taken.address();
  const { code, stderr } = await sightline(tempHome({ port }), ['mcp'], { input: initialize });
  taken.close();
  expect(code).toBe(1);
  expect(stderr).toContain(`Port ${port} is already in use`);
});
