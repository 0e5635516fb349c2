import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { PACKAGE_ROOT } from '../../services/base/package.ts';

// Neo.mjs 13.1's own Neural Link server. It writes into its package, so it runs from a copy.

const ROOT = join(PACKAGE_ROOT, '.cache/neo-server-13.1.0');
const SERVER = join(ROOT, 'ai/mcp/server/neural-link');
const LOOPBACK = join(ROOT, 'loopback.cjs');
const environment = (port: number) => ({
  PATH: '',
  HOME: ROOT,
  USERPROFILE: ROOT,
  NEO_NL_PORT: String(port),
});

function install(): void {
  if (existsSync(LOOPBACK)) return;
  for (const part of ['ai', 'src', 'buildScripts', 'package.json']) {
    cpSync(join(PACKAGE_ROOT, 'node_modules/neo.mjs', part), join(ROOT, part), { recursive: true });
  }
  const setUp = `const setup = await import('./ai/scripts/setup/initServerConfigs.mjs');
    await setup.initTier1Config();
    await setup.initConfigs();`;
  execFileSync(process.execPath, ['--input-type=module', '-e', setUp], { cwd: ROOT, env: environment(1) });
  // Its bridge would listen on every interface, always on port 8081, and expects a newer Node's WebSocket.
  writeFileSync(
    LOOPBACK,
    `globalThis.WebSocket ??= require('ws').WebSocket;
    const { prototype } = require('node:net').Server, { listen } = prototype;
    prototype.listen = function (port, host, ...rest) { return listen.call(this, Number(process.env.NEO_NL_PORT), '127.0.0.1', ...rest); };`,
  );
}

export async function startNeoBridge() {
  install();
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  const args = ['--require', LOOPBACK, join(SERVER, 'run-bridge.mjs')];
  const child = spawn(process.execPath, args, { cwd: ROOT, env: environment(port), stdio: 'ignore' });
  const deadline = setTimeout(() => child.kill(), 60_000);
  for (let isUp = false; !isUp; await sleep(100)) {
    if (child.killed || child.exitCode !== null) throw new Error("Neo.mjs's bridge did not start");
    const socket = connect(port, '127.0.0.1');
    isUp = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
  }
  clearTimeout(deadline);
  return { url: `ws://127.0.0.1:${port}`, close: () => child.kill() };
}

export async function connectNeoServer(bridgeUrl: string, token?: string) {
  install();
  const env = {
    ...environment(Number(new URL(bridgeUrl).port)),
    ...(token && { NEO_FLEET_BRIDGE_TOKEN: token }),
  };
  const client = new Client({ name: 'test-client', version: '1.0.0' });
  const args = [join(SERVER, 'mcp-server.mjs')];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: ROOT, env, stderr: 'ignore' }),
  );
  return {
    client,
    /** Not `callTool`, which rejects the replies that contradict this server's own schemas. */
    raw: (name: string, args: object = {}): Promise<CallToolResult> =>
      client.request(
        { method: 'tools/call', params: { name, arguments: { ...args } } },
        CallToolResultSchema,
      ),
    close: () => client.close(),
  };
}
