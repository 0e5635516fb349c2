import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { sightline } from '../../testing/command-line.ts';
import { CLI, environmentFor, serve, tempHome } from '../../testing/host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';

const node = (code: string) => ['run', '--', process.execPath, '-e', code];
const ECHO = `process.on('SIGTERM', () => process.exit(7)); console.log('ready'); process.stdin.pipe(process.stdout)`;

function start(home: string, code: string) {
  const child = spawn(process.execPath, [CLI, ...node(code)], { env: environmentFor(home) });
  onTestFinished(() => void child.kill());
  return { child, printed: () => once(child.stdout, 'data').then(String) };
}

async function hostIn(home: string) {
  const host = await serve({ home });
  onTestFinished(() => host.close());
  return host;
}

test('input, output, arguments and the exit code pass through, with no host', async () => {
  const code = `process.stdin.pipe(process.stdout); console.error('\\x1b[31m' + process.argv[1]); process.exitCode = 3`;
  const result = await sightline(tempHome(), [...node(code), '--', '--help $HOME "a b"'], {
    input: 'é\r\nno end',
  });
  expect(result).toMatchObject({ code: 3, stdout: 'é\r\nno end' });
  expect(result.stderr).toContain('\x1b[31m--help $HOME "a b"\n');
  expect(result.stderr).toContain('Sightline is not running. The command runs anyway');
});

test('a command that does not exist is named, and ends as in a shell', async () => {
  const { code, stderr } = await sightline(tempHome(), ['run', '--', 'no-such-dev-server']);
  expect(code).toBe(127);
  expect(stderr).toContain('"no-such-dev-server": command not found');
});

test('a signal reaches the command, and a death by signal is passed back', async () => {
  for (const [signal, ending] of [
    ['SIGTERM', [7, null]],
    ['SIGINT', [null, 'SIGINT']],
  ] as const) {
    const { child, printed } = start(tempHome(), ECHO);
    await printed();
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual(ending);
  }
});

test('the command outlives its host, and a later host gets what it printed', async () => {
  const home = tempHome();
  const first = await hostIn(home);
  const messagesIn = async (host) =>
    (await postApi(host, 'host/get_server_logs')).body.entries?.map(({ message }) => message);
  expect((await postApi(first, 'host/get_server_logs')).body.hint).toContain('sightline run -- ');
  const { child, printed } = start(home, ECHO);
  await printed();
  await vi.waitFor(async () => expect(await messagesIn(first)).toEqual(['ready']), 20_000);
  await first.close('SIGKILL');
  child.stdin.write('meanwhile\n');
  expect(await printed()).toBe('meanwhile\n');
  const second = await hostIn(home);
  await vi.waitFor(async () => expect(await messagesIn(second)).toEqual(['ready', 'meanwhile']), 20_000);
});

test('get_server_logs masks, filters and pages, and counts what a flood has pushed out', async () => {
  const home = tempHome();
  const host = await hostIn(home);
  const agent = await connectHttp(host, { set: 'autonomous' });
  onTestFinished(() => agent.close());
  const code = `for (let n = 1; n <= 20000; n++) console.log('line ' + n);
    console.log('\\x1b[32mdb\\x1b[0m postgres://shop:' + 'hunter2' + 'hunter2@db/shop'); console.log('Error: last'); process.exitCode = 2`;
  const { stdout } = await sightline(home, node(code));
  expect(stdout.split('\n')).toHaveLength(20_003);

  const newest = await agent.call('get_server_logs');
  expect(newest.servers).toMatchObject([{ status: 'exited with code 2' }]);
  expect(newest.entries.slice(-3)).toMatchObject([
    { message: 'line 20000' },
    { message: expect.stringMatching(/^db postgres:\/\/shop:\[masked:\w+\]@db\/shop$/) },
    { type: 'error', message: 'Error: last' },
  ]);
  const { entries, note } = (await postApi(host, 'host/get_server_logs')).body;
  expect(note).toBe(`No longer kept: ${20_002 - entries.length} lines.`);
  const before = Number(/before: (\d+)/.exec(newest.note)[1]);
  expect((await agent.call('get_server_logs', { before, limit: 1 })).entries).toEqual([
    entries.at(-newest.entries.length - 1),
  ]);
  expect((await agent.call('get_server_logs', { type: 'error' })).entries).toHaveLength(1);
  expect((await agent.call('get_server_logs', { filter: 'shop:hunter' })).entries).toEqual([]);
  expect(await agent.call('get_server_logs', { since: entries.at(-1).seq })).toEqual({
    servers: newest.servers,
    entries: [],
  });
});
