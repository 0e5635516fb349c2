import { createServer, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { listen, listenOrMove, stopListening } from '../../base/net/listen.ts';
import { refuseUpgrade } from '../../base/net/upgrade.ts';
import { ToolError } from '../../base/tool-error.ts';
import { DEFAULT_PORT } from '../../core/settings/config-schema.ts';
import type { TransportDependencies } from './dependencies.ts';
import { localName } from './exposure.ts';
import { statusOf } from './http-errors.ts';
import { McpOverHttp } from './mcp-http.ts';
import { createRoutes } from './routes.ts';
import { serveShim } from './shim-socket.ts';

/**
 * This is longer than clients keep an idle connection, so that no client reuses one just as the
 * server closes it.
 */
const KEEP_ALIVE_MS = 120_000;

/** The one port for agents and scripts. */
export async function startHttpServer(
  context: TransportDependencies,
  stop: () => unknown,
): Promise<{ origin: string; close(): Promise<void> }> {
  const { exposure } = context;
  const mcp = new McpOverHttp(context);
  const listener = getRequestListener(createRoutes(context, mcp, stop).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    (...exchange) => void listener(...exchange),
  );

  const shims = new Set<Duplex>();
  server.on('upgrade', (request, socket, firstBytes) => {
    if (!request.url?.startsWith('/shim/')) {
      // Some clients offer HTTP/2 with every request, and expect to be served without it.
      socket.unshift(Buffer.concat([headWithoutUpgrade(request), firstBytes]));
      server.emit('connection', socket);
      return;
    }
    socket.on('error', () => socket.destroy());
    socket.once('close', () => shims.delete(socket));
    shims.add(socket);
    try {
      serveShim(context, request, socket);
    } catch (cause) {
      const error = ToolError.from(cause);
      refuseUpgrade(socket, statusOf(error), error);
    }
  });

  const { current, flags } = context.settings;
  const setting = { port: current.port, address: exposure?.address, flag: '--port', key: 'port' };
  // A port that the person has chosen is one that something else relies on, so only the default moves.
  const isChosen = exposure !== undefined || flags.port !== undefined || current.port !== DEFAULT_PORT;
  const { port, refusal } = isChosen
    ? { port: await listen(server, setting), refusal: undefined }
    : await listenOrMove(server, setting);
  if (refusal) {
    context.notices.push({
      problem: `${refusal.message} MCP is on port ${port} instead. Clients on stdio find it there, and those on HTTP do not.`,
      remedy: `Set "port" to ${port} in config.json, and install each client that uses HTTP again.`,
    });
  }
  return {
    origin: `http://${localName(exposure)}:${port}`,
    async close() {
      for (const socket of shims) socket.destroy();
      await mcp.close();
      await stopListening(server);
    },
  };
}

function headWithoutUpgrade({ method = '', url = '', headersDistinct }: IncomingMessage): Buffer {
  const { upgrade, connection, ...headers } = headersDistinct;
  const lines = Object.entries(headers).flatMap(([name, values = []]) =>
    values.map((value) => `${name}: ${value}`),
  );
  return Buffer.from([`${method} ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n'), 'latin1');
}
