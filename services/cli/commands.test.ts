import { spawn } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readHostFile } from '../base/host-file.ts';
import { postApi } from '../testing/api.ts';
import { sightline } from '../testing/command-line.ts';
import { CLI, environmentFor, serve, tempHome } from '../testing/host.ts';
import { connectApp } from '../testing/scripted-app.ts';
import { risky, supervisedApp } from '../testing/supervised-app.ts';

test('serve, status, call and stop', async () => {
  const host = await serve();
  const hostFile = join(host.home, 'host.json');
  for (const file of [hostFile, join(host.home, 'credentials.json')])
    expect(statSync(file).mode & 0o777, file).toBe(0o600);
  await connectApp(host, { appName: 'shop\u001b[2J' });
  expect((await sightline(host.home, ['status'])).stdout).toContain('shop\\u001b[2J (dom)');

  const long = 'x'.repeat(100_000);
  const input = JSON.stringify({ id: long, properties: ['id'] });
  const called = await sightline(host.home, ['call', 'get_instance_properties', '-'], { input });
  expect([called.code, JSON.parse(called.stdout)]).toEqual([0, { properties: { id: long } }]);
  const failed = await sightline(host.home, ['call', 'neural-link/get_instance_properties', '{id:']);
  expect([failed.code, JSON.parse(failed.stdout).code]).toEqual([1, 'INVALID_ARGUMENT']);

  expect((await sightline(host.home, ['stop'])).stdout).toBe('Sightline has stopped.\n');
  expect(existsSync(hostFile)).toBe(false);
  expect(await sightline(host.home, ['status'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not running'),
  });
});

test('call waits out an approval', async () => {
  const { host } = await supervisedApp({ approvalHoldMs: 10 });
  const called = sightline(host.home, ['call', 'call_method', JSON.stringify(risky())]);
  const { id } = await host.nextRequest();
  await expect.poll(() => host.agents.find('cli').toJSON().callCount).toBeGreaterThan(2);
  host.approvals.decide(id, { approved: true });
  expect((await called).stdout).toBe('{"result":"done"}\n');
});

test('a host that cannot start says why and what to do', async () => {
  const host = await serve();
  onTestFinished(() => host.close());
  const { port } = new URL(host.address.bridgeUrl);
  const cases = [
    [host.home, [], /already running.*\n.*sightline stop/],
    [tempHome(), ['--port', port], new RegExp(`Port ${port} is already in use.\n.*--port`)],
    [tempHome(), ['--allow', 'code,all'], /Expected some of read, interact/],
    [tempHome(), ['--project', 'no/such/folder'], /is not a folder/],
  ];
  for (const [home, flags, message] of cases) {
    expect(await sightline(home, ['serve', ...flags])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  }
});

test('with no display, the app says so and serves; the person decides at its terminal', async () => {
  const home = tempHome();
  writeFileSync(join(home, 'pauses.json'), JSON.stringify({ version: 1, all: true, agents: [] }));
  // `script` gives the host a real terminal.
  const command =
    process.platform === 'linux'
      ? ['-qec', `"${process.execPath}" "${CLI}"`, '/dev/null']
      : ['-q', '/dev/null', process.execPath, CLI, 'serve'];
  const terminal = spawn('script', command, { env: environmentFor(home) });
  onTestFinished(() => sightline(home, ['stop']));
  let screen = '';
  terminal.stdout.on('data', (data) => (screen += data));
  await expect.poll(() => screen).toContain('will be shown here');
  expect(screen.includes('There is no display')).toBe(process.platform === 'linux');
  const host = { address: readHostFile(home) };
  const app = await connectApp(host);

  await expect.poll(() => screen).toContain('All agents are paused. Type resume');
  expect((await postApi(host, 'all/call_method', risky())).body.code).toBe('PAUSED');
  terminal.stdin.write('resume\n');
  await expect.poll(() => screen).toContain('No agent is paused');

  const answer = async (label, typed) => {
    const reply = postApi(host, 'all/call_method', risky(label));
    await expect.poll(() => screen).toContain(label);
    terminal.stdin.write(`${typed}\n`);
    return (await reply).body;
  };
  expect((await answer('first', 'n too early')).error).toBe('The person denied call_method: too early');
  expect(await answer('second', 'y')).toEqual({ result: 'second' });

  // The request names an app whose name would clear the screen, and then reverse the text after it.
  const forger = await connectApp(host, { appName: 'shop\u001b[2J\u009b1A\u202e' });
  const forged = postApi(host, 'all/call_method', { ...risky('gone\u009b2K'), sessionId: forger.id });
  await expect.poll(() => screen).toContain('gone\\u009b2K');
  expect(screen).toContain('on shop\\u001b[2J\\u009b1A\\u202e.');
  for (const raw of ['\u001b[2J', '\u009b', '\u202e']) expect(screen).not.toContain(raw);
  forger.close();
  expect((await forged).body.code).toBe('LAPSED');

  // A second yes is typed before the request that it would approve has been shown.
  const code = `const calls = ${JSON.stringify(['third', 'fourth'].map((label) => ({ ...risky(label), sessionId: app.id })))};
    return (await Promise.allSettled(calls.map((args) => tools.call_method(args)))).map(({ status }) => status);`;
  const script = postApi(host, 'all/run_script', { code });
  await expect.poll(() => screen).toContain('1 more waits');
  terminal.stdin.write('y\ny\nn\n');
  expect((await script).body.result).toEqual(['fulfilled', 'rejected']);
});
