import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { sightline } from '../testing/command-line.ts';
import { startGitHub, TOKEN } from '../testing/github.ts';
import { CLI, serve, tempFolder, tempHome } from '../testing/host.ts';
import { connectHttp, textOf } from '../testing/mcp-client.ts';
import { listening } from '../testing/network.ts';
import { connectApp } from '../testing/scripted-app.ts';
import { displayFlags } from './display.ts';

/** Has a shim with next to no environment start the host, and returns GitHub's health. */
async function startStripped(home: string, env: Record<string, string>) {
  const client = new Client({ name: 'editor', version: '1' });
  const args = [CLI, 'mcp', 'github-workflow'];
  const stripped = {
    SIGHTLINE_HOME: home,
    HOME: tempFolder(),
    PATH: '/usr/bin:/bin',
    SHELL: '/bin/sh',
    ...env,
  };
  onTestFinished(async () => {
    await client.close();
    await sightline(home, ['stop']);
  });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: stripped }));
  return JSON.parse(textOf((await client.callTool({ name: 'healthcheck' })) as any));
}

test('with its bridge port taken and its project gone, the host starts and says what is affected', async () => {
  const taken = await listening(createServer());
  onTestFinished(taken.close);
  const host = await serve({ config: { bridgePort: taken.port, project: '/no/such/folder' } });
  onTestFinished(() => host.close());
  await connectApp(host);
  const agent = await connectHttp(host, { set: 'neural-link' });
  onTestFinished(() => agent.close());
  const { bridge, sessions } = await agent.call('healthcheck');
  expect(sessions).toHaveLength(1);
  expect(bridge.note).toContain(
    `Port ${taken.port} is already in use. The bridge is on ${host.address.bridgeUrl}`,
  );
  expect((await sightline(host.home, ['status'])).stdout).toMatch(
    /no\/such\/folder is not a folder[^]*already in use/,
  );
});

test("a host that a shim starts has the login shell's PATH and variables, and those of .env first", async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const { GITHUB_REPOSITORY: repository } = await github.newRepository();
  const [home, user] = [tempHome({ shellEnvironment: true }), tempFolder()];
  writeFileSync(join(user, 'gh'), `#!/bin/sh\necho ${TOKEN}\n`, { mode: 0o755 });
  const profile = `echo Welcome\nexport PATH="${user}:$PATH" GITHUB_API_URL=${github.url} GITHUB_REPOSITORY=a/b\n`;
  writeFileSync(join(user, '.profile'), profile);
  writeFileSync(join(home, '.env'), `\uFEFF# Mine\r\n  \r\nexport GITHUB_REPOSITORY="${repository}"\r\n`);
  expect(await startStripped(home, { HOME: user })).toMatchObject({
    status: 'healthy',
    repository,
    tokenSource: 'gh auth token',
  });
});

test('if the window cannot open, an agent gets a host without one', async () => {
  const [home, electron] = [tempHome(), tempFolder()];
  writeFileSync(join(electron, 'electron'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  await startStripped(home, {
    DISPLAY: 'none',
    ELECTRON_OVERRIDE_DIST_PATH: electron,
    GITHUB_REPOSITORY: 'none',
  });
  expect((await sightline(home, ['status'])).stdout).toContain('The window did not open');
});

test.each([
  ['linux', { WAYLAND_DISPLAY: 'wayland-0', DISPLAY: ':0' }, ['--ozone-platform=x11']],
  ['linux', { XDG_SESSION_TYPE: 'wayland', DISPLAY: ':0' }, ['--ozone-platform=x11']],
  ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, ['--ozone-platform=wayland']],
  ['linux', { DISPLAY: ':0' }, []],
  ['darwin', { WAYLAND_DISPLAY: 'wayland-0' }, []],
] as const)('on %s with %j, Electron gets %j', (platform, env, flags) => {
  expect(displayFlags(platform, env)).toEqual(flags);
});
