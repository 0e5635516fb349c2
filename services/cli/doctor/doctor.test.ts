import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { sightline } from '../../testing/command-line.ts';
import { serve, tempFolder, tempHome } from '../../testing/host.ts';
import { startModelServer } from '../../testing/models.ts';
import { listening } from '../../testing/network.ts';
import { throwawayUser } from '../../testing/user-folder.ts';

const withoutGitHub = { GITHUB_TOKEN: '', GH_TOKEN: '', GITHUB_API_URL: 'http://127.0.0.1:1' };

test('with no host, it says how to start one', async () => {
  expect(await sightline(tempHome(), ['doctor'], throwawayUser())).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL +Host .*not running.*\n.*sightline serve/),
  });
});

test('every hop answers, and then each broken one is named with its remedy', async () => {
  const host = await serve({ flags: ['--allow', 'destroy'], env: withoutGitHub });
  onTestFinished(() => host.close());
  const { folder, env } = throwawayUser();
  const options = { env, cwd: tempFolder() };
  await sightline(host.home, ['install', 'codex'], options);

  const sound = await sightline(host.home, ['doctor'], options);
  for (const hop of [
    'Host',
    'MCP over HTTP',
    'Stdio shim',
    'Bridge',
    'Browser',
    'Scripts',
    'Memory',
    'Codex',
  ]) {
    expect(sound.stdout).toMatch(new RegExp(`^ok +${hop} `, 'm'));
  }
  expect(sound.code).toBe(0);

  await postApi(host, 'neural-link/manage_connection', { action: 'stop' });
  mkdirSync(join(folder, '.cursor'));
  writeFileSync(
    join(folder, '.cursor', 'mcp.json'),
    '{"mcpServers": {"sightline": {"command": "/moved/node"}}}',
  );
  const broken = await sightline(host.home, ['doctor'], options);
  expect(broken.stdout).toMatch(/^FAIL +Bridge .*\n.*manage_connection/m);
  expect(broken.stdout).toMatch(/^FAIL +Cursor .*\/moved\/node.*\n.*sightline install cursor/m);
  expect(broken.code).toBe(1);
}, 120_000);

test('a GitHub that is set up and does not answer fails, with its cause', async () => {
  const host = await serve({
    env: { ...withoutGitHub, GITHUB_TOKEN: 'a-token', GITHUB_REPOSITORY: 'acme/shop' },
  });
  onTestFinished(() => host.close());
  const { stdout } = await sightline(host.home, ['doctor'], throwawayUser());
  expect(stdout).toMatch(/^FAIL +GitHub .*(127\.0\.0\.1|did not answer)/m);
}, 60_000);

test('with no host, it tries the ports and the entries, and its cure keeps the flags', async () => {
  const taken = await listening(createServer());
  onTestFinished(taken.close);
  const { folder, env } = throwawayUser();
  const args = ['/moved/sightline.js', 'mcp', 'all', '--agent', 'cursor', '--project', folder];
  mkdirSync(join(folder, '.cursor'));
  writeFileSync(
    join(folder, '.cursor', 'mcp.json'),
    JSON.stringify({ mcpServers: { sightline: { command: process.execPath, args } } }),
  );
  const home = tempHome({ port: taken.port, bridgePort: taken.port });
  const { stdout } = await sightline(home, ['doctor'], { env });
  expect(stdout).toMatch(/^FAIL +MCP port .*already in use.\n.*"port"/m);
  expect(stdout).toMatch(/^note +Bridge port .*already in use/m);
  const cure = /^FAIL +Cursor .*moved.*\n +Run: sightline (.*)/m.exec(stdout)[1];
  expect(cure).toBe(`install cursor --set all --project ${folder}`);
  await sightline(home, cure.split(' '), { env });
  expect((await sightline(home, ['doctor'], { env })).stdout).toMatch(/^note +Cursor +Installed/m);
});

test('it tries the models, misses no variable, and leaves no agent behind', async () => {
  const model = await startModelServer();
  model.status = 503;
  const chat = { url: model.url, model: 'talk' };
  const host = await startAttendedHost({ embeddings: { folder: tempFolder() }, chat });
  onTestFinished(() => Promise.all([host.close(), model.close()]));
  const options = { env: { ...throwawayUser().env, HF_ENDPOINT: model.url }, cwd: tempFolder() };
  await sightline(host.home, ['install', 'codex'], options);
  await sightline(host.home, ['install', 'cursor', '--transport', 'http'], options);

  const { stdout } = await sightline(host.home, ['doctor'], options);
  expect(stdout).toMatch(/^FAIL +Embeddings .*has no onnx.*\n.*embeddings.folder/m);
  expect(stdout).toMatch(/^FAIL +Chat model .*answered 503/m);
  expect(stdout).toMatch(/^note +Environment .*HF_ENDPOINT.*\n.*\.env/m);
  expect(stdout).toMatch(/^ok +Cursor [^]*^ok +Codex /m);
  expect(host.agents.list()).toEqual([]);
}, 120_000);
