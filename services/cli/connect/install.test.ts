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
import { serve, tempFolder, tempHome } from '../../testing/host.ts';
import { throwawayUser } from '../../testing/user-folder.ts';
import { findClient } from './clients.ts';
import { CLIENTS, installClient, installedEntry, uninstallClient } from './index.ts';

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
