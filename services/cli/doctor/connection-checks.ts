import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Request } from '../../../client/protocol.ts';
import { messageOf } from '../../base/errors.ts';
import type { HostFile } from '../../base/host-file.ts';
import { VERSION } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import { ApiClient } from '../../remote/api-client.ts';
import { DOCTOR, type HostStatus } from '../../remote/host-status.ts';
import { shimCommand } from '../connect/shim-command.ts';
import { type Check, type Finding, note, ok } from './finding.ts';
import { countToolsOverHttp, countToolsOverStdio } from './mcp-probes.ts';

const RESTART = 'Run "sightline stop", and start it again.';

export function doctorClient(host: HostFile): ApiClient {
  return new ApiClient(host, { agent: DOCTOR, project: process.cwd() });
}

export function describeHost({ version, pid }: HostStatus): Finding {
  const text = `Version ${version} runs as process ${pid}.`;
  return version === VERSION ? ok(text) : note(`${text} This command is ${VERSION}.`, RESTART);
}

export function connectionChecks(home: string, host: HostFile): Record<string, Check> {
  return {
    'MCP over HTTP': async (signal) =>
      ok(
        `${await countToolsOverHttp(host.mcpUrl, `Bearer ${host.token}`, RESTART, signal)} tools at ${host.mcpUrl}`,
      ),
    'Stdio shim': async (signal) =>
      ok(`${await countToolsOverStdio(shimCommand(home, []), RESTART, signal)} tools.`),
    Bridge: (signal) => checkBridge(host, signal),
    Apps: (signal) => checkApps(doctorClient(host), signal),
  };
}

/** Connects to the bridge as a minimal app, and sends one call through it. */
async function checkBridge(host: HostFile, signal: AbortSignal): Promise<Finding> {
  const sessionId = randomUUID();
  const socket = new WebSocket(`${host.bridgeUrl}?appWorkerId=${sessionId}&appName=doctor`);
  const send = (message: object): void => socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
  try {
    await once(socket, 'open', { signal }).catch((error: unknown) => {
      const hint = `Start it: sightline call manage_connection '{"action": "start"}'`;
      throw new ToolError('UNAVAILABLE', `${host.bridgeUrl} does not answer (${messageOf(error)}).`, hint);
    });
    socket.on('message', (frame: Buffer) =>
      send({ id: (JSON.parse(frame.toString()) as Request).id, result: { stores: [] } }),
    );
    send({ method: 'register', params: { framework: 'dom', capabilities: ['list_stores'] } });
    await doctorClient(host).call('neural-link', 'list_stores', { sessionId }, signal);
    return ok(`A call reached a test app through ${host.bridgeUrl}`);
  } finally {
    socket.terminate();
  }
}

async function checkApps(client: ApiClient, signal: AbortSignal): Promise<Finding> {
  const status = await client.status();
  const apps = status.apps.filter(({ appName }) => appName !== 'doctor');
  if (apps.length === 0 && status.appsInTabs > 0)
    return ok(`${status.appsInTabs} connected in Sightline's browser, where only a tab's owner may call it.`);
  if (apps.length === 0) {
    return note(
      'None is connected.',
      'Add the plugin from @sightline/client/vite to your app, or let an agent open it with open_page.',
    );
  }
  await Promise.all(
    apps.map(({ sessionId }) =>
      client.call('neural-link', 'get_component_tree', { sessionId, depth: 1 }, signal),
    ),
  );
  return ok(`${apps.map(({ appName }) => appName).join(', ')} answered.`);
}
