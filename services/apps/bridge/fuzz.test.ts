import { once } from 'node:events';
import { expect, test } from 'vitest';
import { connectApp } from '../../testing/scripted-app.ts';
import { seededRandom } from '../../testing/seeded-random.ts';
import { supervisedApp } from '../../testing/supervised-app.ts';

const METHODS = [
  'register',
  'console_log',
  'window_connected',
  'window_disconnected',
  'drag_active',
  'secret_values',
  '__proto__',
];
const KEYS = [
  'type',
  'message',
  'timestamp',
  'stack',
  'windowId',
  'innerRect',
  'outerRect',
  'x',
  'appName',
  'framework',
  'capabilities',
  'url',
  'values',
  'code',
  'data',
  'toString',
  '__proto__',
];
const LEAVES = [null, true, 0, -1, 1, 1e308, '', 'error', '\0', '\ud800', '<img>', 'x'.repeat(20_000)];

test.each([1, 2, 3])('random frames from one app hurt no other (seed %i)', async (seed) => {
  const { below, pick } = seededRandom(seed);
  const some = (make) => Array.from({ length: below(5) }, make);
  const object = (depth) => Object.fromEntries(some(() => [pick(KEYS), value(depth - 1)]));
  const value = (depth) =>
    depth < 0
      ? pick(LEAVES)
      : pick([() => pick(LEAVES), () => some(() => value(depth - 1)), () => object(depth)])();
  const frames = [
    () => JSON.stringify({ method: pick(METHODS), params: object(2) }),
    () => JSON.stringify({ method: value(0), params: value(2) }),
    () => JSON.stringify({ id: pick([below(3), value(0)]), [pick(['result', 'error'])]: value(2) }),
    () => JSON.stringify(value(2)).slice(0, below(60)),
    () => Buffer.from(some(() => below(256))),
  ];

  const { host, app, agent } = await supervisedApp();
  const hostile = await connectApp(host, { appName: 'hostile' });
  for (let count = 0; count < 1000; count++) hostile.socket.send(pick(frames)());
  hostile.socket.ping();
  await once(hostile.socket, 'pong');

  const read = { sessionId: app.id, id: 'cart', properties: ['id'] };
  expect(await agent.call('get_instance_properties', read)).toEqual({ properties: { id: 'cart' } });
  for (const tool of ['get_worker_topology', 'get_window_topology'])
    expect(await agent.call(tool)).toBeInstanceOf(Array);
  expect(await agent.call('get_console_logs', { sessionId: hostile.id })).toBeInstanceOf(Array);
  expect({}).not.toHaveProperty('message');
});
