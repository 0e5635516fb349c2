import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { HOST_PROTOCOL } from '../../base/host-file.ts';
import { SHIM_DISMISSED, SHIM_UPGRADE } from '../../base/net/headers.ts';
import { ToolError } from '../../base/tool-error.ts';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { checkAccess } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';
import { createMcpServer } from './mcp-server.ts';
import { Presence } from './presence.ts';
import { SocketTransport } from './socket-transport.ts';

/**
 * Serves MCP on the socket that a shim has upgraded. The shim passes its client's bytes on
 * unchanged, so each revision of MCP keeps its own way to name the client and to cancel.
 */
export function serveShim(context: TransportDependencies, request: IncomingMessage, socket: Duplex): void {
  const access = checkAccess(context, request);
  const protocol = `${SHIM_UPGRADE}/${HOST_PROTOCOL}`;
  const setName = /^\/shim\/(.+)$/.exec(request.url ?? '')?.[1];
  if (setName === undefined || request.headers.upgrade !== protocol) {
    throw new ToolError(
      'UNSUPPORTED',
      `The running Sightline speaks ${protocol}, and was asked for ${request.headers.upgrade ?? 'nothing'}.`,
      'Quit the running one, so that both are the same version.',
    );
  }
  const set = resolveToolSet(unescape(setName));
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: ${protocol}\r\n\r\n`);

  const presence = new Presence(context.agents, access, 'stdio', () => {
    socket.end(`${JSON.stringify({ jsonrpc: '2.0', method: SHIM_DISMISSED })}\n`, () => socket.destroy());
  });
  if (access.agentName !== undefined && !access.isProbe) presence.arrive();
  const served = serveStdio(
    () => createMcpServer(context.pipeline, set, access, (name) => presence.arrive(name)),
    {
      transport: new SocketTransport(socket),
      onerror: (error) => context.log.debug({ err: error }, 'A shim sent a bad message'),
    },
  );
  socket.once('end', () => socket.destroy());
  socket.once('close', () => void served.close().finally(() => presence.leave()));
}
