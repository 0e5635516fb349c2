import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { sightline } from '../../testing/command-line.ts';
import { storedText } from '../../testing/disk.ts';
import { CLI, serve, tempFolder, tempHome } from '../../testing/host.ts';
import { throwawayUser } from '../../testing/user-folder.ts';
import { findClient } from './clients.ts';
import { CLIENTS, installClient, installedEntry, uninstallClient } from './index.ts';
import { claudeDesktopFile } from './settings-folders.ts';

let user, home;
beforeEach(() => {
  user = throwawayUser();
  home = tempHome({ port: 9123 });
  for (const [name, value] of Object.entries(user.env)) vi.stubEnv(name, value);
});
afterEach(() => vi.unstubAllEnvs());

function existing(client, content) {
  const path = findClient(client).userFile();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return { path, options: { client, transport: 'stdio', scope: 'user' } as const };
}

describe.each([
  ['cursor', '{\n  "mcpServers": {\n    "other": { "command": "x" } // keep\n  }\n}\n'],
  ['cursor', '{"mcpServers":{"other":{"command":"x"}},"n":12345678901234567890}'],
  ['vscode', '\uFEFF// Mine\r\n{\r\n\t"servers": { // these\r\n\t\t"other": {},\r\n\t},\r\n}\r\n'],
  ['codex', '# Mine\nmodel = "x"   # why\n\n[mcp_servers.other]\ncommand = "x"\n'],
  ['codex', '\uFEFFmodel = "x"\r\n[tui]\r\ntheme = "dark"'],
])('%s with %j', (client, content) => {
  test('install is backed up, safe to repeat and exactly reversed', () => {
    const { path, options } = existing(client, content);
    expect(installClient(home, options).changed).toBe(true);
    expect(installedEntry(findClient(client), path)).toMatchObject({ command: process.execPath });
    expect(installClient(home, options).changed).toBe(false);
    const backups = readdirSync(dirname(path)).filter((name) => name.endsWith('.bak'));
    expect(backups.map((name) => readFileSync(join(dirname(path), name), 'utf8'))).toEqual([content]);

    installClient(home, { ...options, transport: 'http' });
    expect(installedEntry(findClient(client), path)).not.toHaveProperty('command');
    expect(statSync(path).mode & 0o077).toBe(0);
    expect(readFileSync(path, 'utf8').includes('\r\n') && /[^\r]\n/.test(readFileSync(path, 'utf8'))).toBe(
      false,
    );

    expect(uninstallClient(options).changed).toBe(true);
    expect(readFileSync(path, 'utf8')).toBe(content);
  });
});

test.each([
  ['cursor', '{"mcpServers": {"a": {}, /* b */ "sightline": {}}}', '{"mcpServers": {"a": {} /* b */}}'],
  [
    'codex',
    'a = 1\n[mcp_servers.sightline]\nb = 2\n[mcp_servers.sightline.env]\nc = "3"\n# Next\n[z]\n',
    'a = 1\n# Next\n[z]\n',
  ],
])('an entry that %s has moved is still removed cleanly', (client, content, expected) => {
  const { path, options } = existing(client, content);
  uninstallClient(options);
  expect(readFileSync(path, 'utf8')).toBe(expected);
});

test.each([
  ['gemini', '{\n  "a": 1\n  "b": 2\n}', 'settings.json, line 3'],
  ['gemini', '{\n"mcpServers": []}', 'line 2: expected an object'],
  ['codex', 'a = 1\nb = \n', 'config.toml, line 2'],
  ['codex', 'mcp_servers = { other = { command = "x" } }\n', 'inline'],
])('a %s file holding %j is left alone', (client, content, message) => {
  const { path, options } = existing(client, content);
  expect(() => installClient(home, options)).toThrow(message);
  expect(readdirSync(dirname(path))).toHaveLength(1);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test('a linked file stays a link', () => {
  const real = join(tempFolder(), 'dotfile.json');
  writeFileSync(real, '{}');
  const path = findClient('claude-code').userFile();
  symlinkSync(real, path);
  installClient(home, { client: 'Claude Code', transport: 'stdio', scope: 'user' });
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
  expect(JSON.parse(readFileSync(real, 'utf8')).mcpServers.sightline.type).toBe('stdio');
});

test("each client gets its own token, and none goes into a project's file", () => {
  const project = tempFolder();
  const overHttp = CLIENTS.filter(({ transports }) => transports.includes('http'));
  for (const { id: client } of overHttp) {
    const { path } = installClient(home, { client, transport: 'http', scope: 'user' });
    expect(statSync(path).mode & 0o077).toBe(0);
    installClient(home, { client, transport: 'http', scope: 'project', project });
  }
  expect(new Set(storedText(user.folder).match(/sl_[\w-]{32}/g)).size).toBe(overHttp.length);
  expect(storedText(project).match(/SIGHTLINE_TOKEN_/g)).toHaveLength(overHttp.length);
  expect(storedText(project)).not.toContain('sl_');
});

test('what the command prints works: on stdio with no PATH, and over HTTP on a host that already runs', async () => {
  const host = await serve();
  onTestFinished(() => host.close());
  const printed = async (...args) =>
    JSON.parse((await sightline(host.home, ['config', ...args], user)).stdout);

  const { command, args, env } = (await printed('claude-desktop')).mcpServers.sightline;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env: { ...env, PATH: '' } }));
  await client.callTool({ name: 'get_activity' });
  await client.close();

  const { headers } = (await printed('cursor', '--transport', 'http')).mcpServers.sightline;
  await postApi(host, 'host/get_activity', {}, { headers: { authorization: headers.Authorization } });
  const { entries } = (await postApi(host, 'host/get_activity')).body;
  expect(entries.map(({ agent }) => agent)).toEqual(['claude-desktop', 'cursor']);

  const [first] = await printed('manifest');
  expect(first).toMatchObject({ name: 'neural-link', type: 'stdio', command, capabilities: ['tools'] });
});

test('a file with only a comment gets its entry outside the comment', () => {
  const { path, options } = existing('vscode', '// a comment');
  installClient(home, options);
  expect(readFileSync(path, 'utf8')).toMatch(/^\/\/ a comment\n\{\n/);
  expect(installedEntry(findClient('vscode'), path)).toMatchObject({ command: process.execPath });
});

test.each([
  [
    'cursor',
    `{"mcpServers": {"sightline": {
      "command": "/old/node", // Keep 1
      "args": ["--no-warnings", "/old/sightline.js", "mcp", /* Keep 2 */ "all", "--agent", "ada", "--project", "~"],
      "env": {"KEY": "mine", "ELECTRON_RUN_AS_NODE": "1"}, // Keep 3
      "startup_timeout_sec": 5
    }}}`,
  ],
  [
    'codex',
    `[mcp_servers.sightline]
command = "/old/node" # Keep 1
args = ["--no-warnings", "/old/sightline.js", "mcp", # Keep 2
  "all", "--agent", "ada", "--project", "~"]
startup_timeout_sec = 5

[mcp_servers.sightline.env]
ELECTRON_RUN_AS_NODE = "1"
KEY = "mine" # Keep 3
`,
  ],
  [
    'codex',
    `[mcp_servers] # Keep 1
# Keep 2
sightline = { command = "x", args = ["--no-warnings", "sightline.js", "mcp", "all", "--agent=ada", "--project=~"], env.KEY = "mine", startup_timeout_sec = 5 } # Keep 3`,
  ],
])('installing %s again keeps what the person has added or chosen', (client, content) => {
  const { path, options } = existing(client, content);
  installClient(home, options);
  const entry = installedEntry(findClient(client), path);
  expect(entry).toMatchObject({
    command: process.execPath,
    args: ['--no-warnings', CLI, 'mcp', 'all', '--agent', 'ada', '--project', user.folder],
    env: { KEY: 'mine', SIGHTLINE_HOME: home },
    startup_timeout_sec: 5,
  });
  expect(entry.env).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
  expect(readFileSync(path, 'utf8').match(/Keep \d/g)).toEqual(['Keep 1', 'Keep 2', 'Keep 3']);
  expect(installClient(home, options).changed).toBe(false);

  installClient(home, { ...options, transport: 'http' });
  expect(installedEntry(findClient(client), path)).not.toHaveProperty('env');
  installClient(home, { ...options, set: 'code' });
  expect(installedEntry(findClient(client), path).args.slice(2)).toEqual([
    'code',
    '--agent',
    'ada',
    '--project',
    user.folder,
  ]);
});

test('a missing project, and a folder in the place of the file, are named', () => {
  const options = { client: 'cursor', transport: 'stdio', scope: 'user' } as const;
  for (const scope of ['user', 'project'] as const)
    expect(() => installClient(home, { ...options, scope, project: join(user.folder, 'gone') })).toThrow(
      'gone is not a folder',
    );
  mkdirSync(findClient('cursor').userFile(), { recursive: true });
  expect(() => installClient(home, options)).toThrow('mcp.json is a folder');
});

test.each([
  ['cursor', 'user', '${workspaceFolder}'],
  ['vscode', 'project', '${workspaceFolder}'],
  ['vscode', 'user', undefined],
] as const)("%s's %s entry has the workspace %s", (client, scope, workspace) => {
  const { path } = installClient(home, { client, scope, transport: 'stdio', project: tempFolder() });
  expect(installedEntry(findClient(client), path).env.SIGHTLINE_WORKSPACE).toBe(workspace);
});

test("on Windows, Claude Desktop's file is the one that its package reads", () => {
  const env = { APPDATA: tempFolder(), LOCALAPPDATA: tempFolder() };
  const usual = join(env.APPDATA, 'Claude', 'claude_desktop_config.json');
  const packaged = join(
    env.LOCALAPPDATA,
    'Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json',
  );
  expect(claudeDesktopFile('win32', env)).toBe(usual);
  for (const file of [usual, packaged]) mkdirSync(dirname(file), { recursive: true });
  expect(claudeDesktopFile('win32', env)).toBe(packaged);
  for (const file of [usual, packaged]) {
    writeFileSync(file, '{}');
    expect(claudeDesktopFile('win32', env)).toBe(file);
  }
});
