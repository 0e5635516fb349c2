import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ZodError } from 'zod';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { sightline } from '../../testing/command-line.ts';
import { serve } from '../../testing/host.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { connect, type Sightline } from './connect.ts';

let host: Awaited<ReturnType<typeof startAttendedHost>>;
let app: Awaited<ReturnType<typeof connectApp>>;
let sdk: Sightline;

beforeEach(async () => {
  host = await startAttendedHost({ approvalHoldMs: 20 });
  app = await connectApp(host);
  sdk = connect({ home: host.home, agent: 'job' });
});
afterEach(() => host.close());

const log = (type: string, message: string) =>
  app.send({ method: 'console_log', params: { type, message, timestamp: 1 } });

test('a wrong argument is a zod error with its path, and nothing is sent', async () => {
  const error = await sdk.GH_IssueService.createIssue({ title: 123 } as never).catch((error) => error);
  expect(error).toBeInstanceOf(ZodError);
  expect(error.issues).toMatchObject([{ code: 'invalid_type', path: ['title'] }]);
  expect((await sdk.tools.get_activity()).entries).toEqual([]);
});

test('a call gets its whole result, and a failure its code', async () => {
  const id = 'x '.repeat(50_000);
  const { NeuralLink_ComponentService: components, NeuralLink_ConnectionService: connection } = sdk;
  expect(await connection.waitForSession('Scripted')).toBe(app.id);
  expect(await components.getComponentProperty({ id, property: 'id' })).toEqual({ value: id });
  await expect(connection.waitForSession('absent', 1)).rejects.toMatchObject({ code: 'TIMEOUT' });
  await expect(connection.call('absent', 'list_stores')).rejects.toMatchObject({ code: 'NO_SESSION' });
  await expect(sdk.GH_HealthService.ensureHealthy()).rejects.toThrow('GITHUB_REPOSITORY');
});

test('a call waits for its approval, past "pending"', async () => {
  const reply = sdk.NeuralLink_InstanceService.callMethod({ id: 'a', method: 'echo', args: [7] });
  const { id } = await host.nextRequest();
  await expect
    .poll(async () => (await sdk.tools.get_activity({ tool: 'wait_for_approval' })).entries)
    .not.toEqual([]);
  host.approvals.decide(id, { approved: true });
  expect(await reply).toEqual({ result: 7 });
});

test('calls follow the host across a restart, which a stream reports', async () => {
  const stream = sdk.streamConsole();
  await stream.ready();
  const broken = expect(stream.next()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await host.close();
  await broken;
  host = await startAttendedHost({}, host.home);
  expect((await sdk.NeuralLink_HealthService.healthcheck()).sessions).toEqual([]);
});

test('a host that a script starts again denies what the last one denied', async () => {
  const denying = await serve({ flags: ['--deny', 'write'] });
  const { tools } = connect({ home: denying.home });
  onTestFinished(() => sightline(denying.home, ['stop']));
  await tools.get_activity();
  await denying.close();
  vi.stubEnv('DISPLAY', '').stubEnv('WAYLAND_DISPLAY', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(tools.add_memory({ prompt: '', thought: '', response: 'a' })).rejects.toMatchObject({
    code: 'DENIED',
  });
});

describe('a stream', () => {
  test('gives the console lines that pass its filter, masked, until it is closed', async () => {
    host.secrets.remember('hunter2-hunter2');
    const stream = sdk.streamConsole({ type: 'error' });
    await stream.ready();
    log('log', 'quiet');
    log('error', 'é😀\nwith hunter2-hunter2');
    expect((await stream.next()).value).toMatchObject({
      message: expect.stringMatching(/^é😀\nwith \[masked/),
      sessionId: app.id,
    });

    const next = stream.next();
    stream.close();
    expect((await next).done).toBe(true);
    await expect
      .poll(() => host.bridge.console.listeners('line').some((listener) => listener.name === 'onLine'))
      .toBe(false);
  });

  test('leaves out an app that the agent may not read', async () => {
    for (const name of ['scripted', 'localhost:5173'])
      host.policy.setRule({ effect: 'read', app: name, verdict: 'deny' });
    const page = await connectApp(host, { appName: 'Checkout', origin: 'http://localhost:5173' });
    const other = await connectApp(host, { appName: 'other' });
    const stream = sdk.streamConsole();
    await stream.ready();
    log('log', 'private');
    page.send({ method: 'console_log', params: { type: 'log', message: 'private', timestamp: 1 } });
    await expect.poll(() => host.bridge.console.all()).toHaveLength(2);
    other.send({ method: 'console_log', params: { type: 'log', message: 'open', timestamp: 2 } });
    expect((await stream.next()).value.message).toBe('open');
  });

  test('ends when its agent is paused, and is refused when reading is denied', async () => {
    const stream = sdk.streamConsole();
    await stream.ready();
    host.agents.setPaused('job', true);
    log('log', 'unseen');
    await expect(stream.next()).rejects.toMatchObject({ code: 'PAUSED' });

    host.agents.setPaused('job', false);
    host.policy.setRule({ effect: 'read', verdict: 'deny' });
    await expect(sdk.streamActivity().ready()).rejects.toMatchObject({ code: 'DENIED' });
  });

  test('ends when the person disconnects its agent', async () => {
    const stream = sdk.streamConsole();
    await stream.ready();
    host.agents.disconnect('job');
    await expect(stream.next()).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  test('ends with an error when its reader falls behind', async () => {
    const stream = sdk.streamConsole();
    await stream.ready();
    for (let n = 0; n < 2000; n++) log('log', `${n} ${'word '.repeat(3000)}`);
    await expect.poll(() => host.bridge.console.all().at(-1)?.seq).toBe(2000);
    const drain = async () => {
      for await (const line of stream) expect(line.type).toBe('log');
    };
    await expect(drain()).rejects.toMatchObject({ code: 'TOO_LARGE' });
  });
});
