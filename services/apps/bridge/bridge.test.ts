import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp, type TestAgent } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';

let host: Awaited<ReturnType<typeof startAttendedHost>>;
let agent: TestAgent;
const never = () => new Promise(() => undefined);
const readArgs = (sessionId?: string) => ({ id: 'a', properties: ['id'], sessionId });
const read = (sessionId?: string) => agent.call('get_instance_properties', readArgs(sessionId));

beforeAll(async () => {
  host = await startAttendedHost({ allowedOrigins: ['https://staging.example'] });
  agent = await connectHttp(host, { name: 'ada' });
});
afterEach(async () => {
  await host.bridge.stop();
  await expect.poll(() => host.bridge.sessions.list()).toEqual([]);
  await host.bridge.start();
});
afterAll(async () => {
  await agent.close();
  await host.close();
});

describe('apps', () => {
  test('with several connected, a call must name one, and is told the choices', async () => {
    const [shop, admin] = [
      await connectApp(host, { appName: 'shop' }),
      await connectApp(host, { appName: 'admin' }),
    ];
    const { code, error } = await agent.fail('get_instance_properties', readArgs());
    expect([code, error]).toEqual(['AMBIGUOUS', expect.stringMatching(/shop.*admin/)]);
    await read(admin.id);
    expect([shop.requests.length, admin.requests.length]).toEqual([0, 1]);
  });

  test('several sockets under one id are one session, which ends with the last', async () => {
    const older = await connectApp(host, { id: 'worker' });
    const newer = await connectApp(host, { id: 'worker' });
    expect(await agent.call('get_worker_topology')).toHaveLength(1);
    expect(older.socket.readyState).toBe(WebSocket.OPEN);
    newer.close();
    await expect.poll(() => host.bridge.sessions.find('worker').links.size).toBe(1);
    expect(await read()).toEqual({ properties: { id: 'a' } });
  });

  test('a Neo.mjs worker that opens another socket is asked again for a read, and never for a write', async () => {
    const worker = { id: 'worker', registration: { framework: 'neo' } };
    // The host looks for a new app's views by itself.
    const asked = ({ requests }) =>
      requests.map(({ method }) => method).filter((name) => name !== 'query_component');
    const older = await connectApp(host, {
      ...worker,
      answer: never,
    });
    const answered = read();
    const unanswered = [
      agent.fail('open_component_window', {
        componentId: 'a',
        rect: { x: 0, y: 0, width: 400, height: 300 },
      }),
      agent.fail('get_drag_trace', { clear: true }),
    ];
    await expect
      .poll(() => asked(older))
      .toEqual(
        expect.arrayContaining(['get_instance_properties', 'open_component_window', 'get_drag_trace']),
      );

    const newer = await connectApp(host, worker);
    expect(await answered).toEqual({ properties: { id: 'a' } });
    expect(asked(newer)).toEqual(['get_instance_properties']);
    expect(asked(await connectApp(host, worker))).toEqual([]);
    await host.bridge.stop();
    expect(await Promise.all(unanswered)).toMatchObject([{ code: 'APP_GONE' }, { code: 'APP_GONE' }]);
  });

  test('a window that closed unannounced is forgotten when its SharedWorker opens another socket', async () => {
    const worker = {
      id: 'worker',
      registration: { framework: 'neo', isSharedWorker: true },
      answer: () => ({ windows: [{ id: 'main' }], components: [], instances: [] }),
    };
    const windowIds = async () => (await agent.call('get_window_topology')).map(({ windowId }) => windowId);
    const older = await connectApp(host, worker);
    for (const windowId of ['main', 'popup'])
      older.send({ method: 'window_connected', params: { windowId } });
    await expect.poll(windowIds).toEqual(['main', 'popup']);
    await connectApp(host, worker);
    await expect.poll(windowIds).toEqual(['main']);
  });

  test('windows and a drag are known again after a reconnect', async () => {
    const app = await connectApp(host);
    app.send({ method: 'window_connected', params: { windowId: 'w1' } });
    app.send({ method: 'drag_active', params: { sortGroup: 'tabs', sourceZone: 'zone-1' } });
    await expect
      .poll(() => agent.call('get_worker_topology'))
      .toMatchObject([{ drag: { sortGroup: 'tabs' } }]);
    expect(await agent.call('get_window_topology')).toMatchObject([{ windowId: 'w1', sessionId: app.id }]);
  });

  test('a call to an app that goes away fails at once', async () => {
    const app = await connectApp(host, { answer: never });
    const failed = agent.fail('get_instance_properties', readArgs());
    await expect.poll(() => app.requests).toHaveLength(1);
    app.close();
    expect((await failed).code).toBe('APP_GONE');
  });

  test('a call that is not answered times out as configured', async () => {
    const impatient = await startAttendedHost({ callTimeoutMs: 50 });
    const caller = await connectHttp(impatient);
    await connectApp(impatient, { answer: never });
    expect(await caller.fail('get_instance_properties', readArgs())).toMatchObject({
      code: 'TIMEOUT',
      error: expect.stringContaining('50 ms'),
    });
    expect(await caller.call('get_worker_topology')).toMatchObject([{ health: 'unresponsive' }]);
    await caller.close();
    await impatient.close();
  });

  test('a transaction that is left idle gives up its locks', async () => {
    const hasty = await startAttendedHost({ transactionTimeoutMs: 50 });
    const caller = await connectHttp(hasty);
    await connectApp(hasty);
    await caller.call('begin_transaction', { name: 'slow' });
    await expect.poll(async () => (await caller.call('list_transactions')).open).toBeUndefined();
    expect(await caller.call('commit_transaction')).toMatchObject({
      committed: false,
      note: expect.stringContaining('idle'),
    });
    await caller.close();
    await hasty.close();
  });

  test('a tool that the page lacks says so without asking it', async () => {
    const app = await connectApp(host);
    expect(await agent.fail('check_namespace', { namespace: 'Neo' })).toMatchObject({ code: 'UNSUPPORTED' });
    expect(app.requests).toEqual([]);
  });

  test('a long console gives its newest lines, and the way to the older ones', async () => {
    const app = await connectApp(host, { appName: 'noisy' });
    const log = (message) =>
      app.send({ method: 'console_log', params: { type: 'log', message, timestamp: 1 } });
    for (let line = 0; line < 500; line++) log(`line ${line}`);
    for (let line = 0; line < 100; line++) log('again');
    await read();
    const [note, oldest, ...rest] = await agent.call('get_console_logs');
    expect(rest.at(-1)).toMatchObject({ message: 'again', count: 100 });
    expect(note.message).toContain(`before: ${oldest.seq}`);
    expect(oldest.message).toBe(`line ${note.omitted}`);
    const older = await agent.call('get_console_logs', { before: oldest.seq, limit: 1 });
    expect(older).toMatchObject([{ message: `line ${note.omitted - 1}` }]);
  });

  test('a filtered console says so when a line that it has dropped may have matched', async () => {
    const app = await connectApp(host, { appName: 'flooded' });
    const log = (type, message) =>
      app.send({ method: 'console_log', params: { type, message, timestamp: 1 } });
    log('info', 'needle');
    for (let line = 0; line < 300; line++) log('log', 'hay '.repeat(2500));
    await read();
    const ask = async (args) =>
      (await postApi(host, 'neural-link/get_console_logs', { sessionId: app.id, ...args })).body;
    const [{ omitted }, ...kept] = await ask({});
    expect(omitted + kept.length).toBe(301);

    const doubt = [{ omitted, message: expect.stringContaining('may have matched') }];
    expect(await ask({ filter: 'needle' })).toMatchObject(doubt);
    expect(await agent.call('get_console_logs', { sessionId: app.id, filter: 'needle' })).toMatchObject(
      doubt,
    );
    expect(await ask({ type: 'info' })).toMatchObject([{ omitted: 1 }]);
    expect(await ask({ type: 'error' })).toEqual([]);
    expect(await ask({ filter: 'needle', since: kept[0].seq - 1 })).toEqual([]);
    expect(await ask({ filter: 'hay', limit: 2 })).toEqual(kept.slice(-2));
  });
});

describe('bad frames hurt no other client', () => {
  test.each(['{', '[]', 'null', '{}', '{"method":"register","params":7}', '{"method":"window_connected"}'])(
    '%s',
    async (frame) => {
      const app = await connectApp(host);
      app.socket.send(frame);
      const [reply] = await once(app.socket, 'message');
      expect(JSON.parse(reply).error.code).toBe(-32600);
      expect(await read()).toEqual({ properties: { id: 'a' } });
    },
  );

  test('a reply nested too deep fails its call', async () => {
    await connectApp(host, { answer: () => JSON.parse('['.repeat(300) + ']'.repeat(300)) });
    expect(await agent.fail('get_instance_properties', readArgs())).toMatchObject({
      code: 'TOO_LARGE',
      error: expect.stringContaining('256'),
    });
  });

  test('a frame over 64 MB ends its own session', async () => {
    const [greedy, other] = [
      await connectApp(host, { answer: () => 'x'.repeat(65 * 1024 * 1024) }),
      await connectApp(host),
    ];
    greedy.socket.on('error', () => undefined);
    expect((await agent.fail('get_instance_properties', readArgs(greedy.id))).error).toContain('64 MB');
    expect(await read(other.id)).toEqual({ properties: { id: 'a' } });
  });
});

describe('origins', () => {
  test.each([
    'http://localhost:5173',
    'http://127.0.0.1:9100',
    'http://[::1]:3000',
    'https://staging.example',
  ])('%s may connect', async (origin) => {
    await connectApp(host, { origin });
    expect(await agent.call('get_worker_topology')).toMatchObject([{ origin }]);
  });

  test.each(['null', 'http://localhost.shop.example', 'https://shop.example'])(
    '%s is refused and shown',
    async (origin) => {
      await expect(connectApp(host, { origin })).rejects.toThrow('403');
      expect(host.bridge.origins.refused()).toContainEqual(expect.objectContaining({ origin }));
    },
  );

  test('the person can allow one', async () => {
    host.bridge.origins.allow('https://shop.example');
    await connectApp(host, { origin: 'https://shop.example' });
    expect(host.bridge.origins.refused().map(({ origin }) => origin)).not.toContain('https://shop.example');
  });
});

describe("Neo.mjs's agents", () => {
  async function dial(query: Record<string, string>, origin?: string, to = host) {
    const socket = new WebSocket(
      `${to.address.bridgeUrl}?${new URLSearchParams({ role: 'agent', ...query })}`,
      { origin },
    );
    const frames = [];
    socket.on('message', (frame) => frames.push(JSON.parse(String(frame))));
    await once(socket, 'open');
    const replies = () => frames.flatMap(({ message }) => (message && 'id' in message ? [message] : []));
    const ask = (target, method, params) =>
      socket.send(JSON.stringify({ target, message: { id: 1, method, params } }));
    return { socket, frames, replies, ask };
  }

  test('need the token or the setting, and are never web pages', async () => {
    const { token } = host.address;
    await expect(dial({ id: 'a' })).rejects.toThrow('401');
    await expect(dial({ id: 'a', role: 'test', token: 'wrong' })).rejects.toThrow('401');
    await expect(dial({ id: 'a', token }, 'http://127.0.0.1:5173')).rejects.toThrow('403');

    const open = await startAttendedHost({ allowNeoAgents: true });
    await expect(dial({ id: 'a' }, 'http://127.0.0.1:5173', open)).rejects.toThrow('403');
    await dial({ id: 'ada' }, undefined, open);
    expect(open.agents.list().map(({ name }) => name)).toEqual(['neo:ada']);
    await open.close();
  });

  test('get their own replies under the same request id, and what they missed', async () => {
    const app = await connectApp(host);
    const both = await Promise.all(['one', 'two'].map((id) => dial({ id, token: host.address.token })));
    both.forEach(({ ask }, index) =>
      ask(app.id, 'get_instance_properties', { id: `c${index}`, properties: [] }),
    );
    await expect
      .poll(() => both.map(({ replies }) => replies().map(({ result }) => result.properties.id)))
      .toEqual([['c0'], ['c1']]);
    expect(both[0].frames.slice(0, 3)).toMatchObject([
      { type: 'bridge_info', protocolVersion: 1 },
      { type: 'app_connected', appWorkerId: app.id },
      { message: { method: 'register' } },
    ]);
    app.close();
    await expect.poll(() => both[0].frames).toContainEqual({ type: 'app_disconnected', appWorkerId: app.id });
  });

  test.each([
    ['paused', (held: boolean) => host.agents.setPaused('held', held)],
    [
      'denied reads',
      (held: boolean) =>
        host.policy.setRule({ effect: 'read', agent: 'held', verdict: held ? 'deny' : undefined }),
    ],
  ])('hear nothing from an app while %s', async (appName, hold) => {
    const stock = await dial({ id: 'held', token: host.address.token });
    const heard = () => JSON.stringify(stock.frames);
    const app = await connectApp(host, { appName });
    hold(true);
    app.send({ method: 'window_connected', params: { windowId: 'new-window' } });
    app.send({ method: 'console_log', params: { message: 'while held' } });
    await expect.poll(() => agent.call('get_console_logs', { filter: 'while held' })).not.toEqual([]);
    // Its reply follows all that was sent before.
    stock.ask(app.id, 'list_stores', {});
    await expect.poll(stock.replies).toHaveLength(1);
    expect(heard()).not.toMatch(/while held|new-window/);

    hold(false);
    app.send({ method: 'console_log', params: { message: 'afterwards' } });
    await expect.poll(heard).toMatch(/new-window.*afterwards/);
  });

  test('reach an app only through tools', async () => {
    const app = await connectApp(host);
    const stock = await dial({ id: 'one', token: host.address.token });
    stock.ask(app.id, 'restore_write', {});
    stock.ask('nobody', 'list_stores', {});
    stock.socket.send('{');
    await expect
      .poll(() =>
        stock
          .replies()
          .map(({ error }) => error.data.code)
          .sort(),
      )
      .toEqual(['INVALID_ARGUMENT', 'NO_SESSION', 'UNKNOWN_TOOL']);
    expect(app.requests).toEqual([]);
  });
});
