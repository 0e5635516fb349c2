import { EventEmitter } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Logger } from 'pino';
import { type WebSocket, WebSocketServer } from 'ws';
import { Inbox } from '../../base/async/inbox.ts';
import type { Steps } from '../../base/async/slices.ts';
import { hasCode } from '../../base/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';
import { listen, listenOrMove, stopListening } from '../../base/net/listen.ts';
import { refuseUpgrade } from '../../base/net/upgrade.ts';
import type { Notice } from '../../base/notice.ts';
import { head } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Credentials } from '../../core/agents/credentials.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { admitAgent } from './admit-agent.ts';
import type { AppIdentity } from './app-session.ts';
import { ConsoleLog } from './console-log.ts';
import { parseTabClues } from './dialled-contexts.ts';
import { Origins } from './origins.ts';
import { Sessions } from './sessions.ts';

const MAX_SOCKETS = 1000;
const MAX_ID_LENGTH = 200;
const POLICY_VIOLATION = 1008;

/** The WebSocket server that apps dial, and Neo.mjs's own MCP servers. */
export class Bridge extends EventEmitter<{ agent: [socket: WebSocket, name: string] }> {
  readonly console = new ConsoleLog();
  readonly sessions: Sessions;
  readonly origins: Origins;
  readonly #settings: Settings;
  readonly #credentials: Credentials;
  readonly #log: Logger;
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  #server?: Server;
  #port: number;
  /** Set if the bridge could not have its own port. */
  notice?: Notice;

  constructor(settings: Settings, credentials: Credentials, log: Logger) {
    super();
    this.#credentials = credentials;
    this.#settings = settings;
    this.#log = log;
    this.#port = settings.current.bridgePort;
    this.sessions = new Sessions(settings, this.console);
    this.origins = new Origins(settings);
  }

  get port(): number {
    return this.#port;
  }

  get url(): string {
    return `ws://127.0.0.1:${this.#port}`;
  }

  get listening(): boolean {
    return this.#server !== undefined;
  }

  /** After a stop, it comes back on the port that it had, which is the one in `host.json`. */
  async start({ canMove = false } = {}): Promise<void> {
    if (this.#server) return;
    const server = createServer((_, response) =>
      response.writeHead(426).end("This is Sightline's bridge.\n"),
    );
    server.maxConnections = MAX_SOCKETS;
    server.on('upgrade', (request, socket, firstBytes) => this.#upgrade(request, socket, firstBytes));
    const wanted = this.#port;
    const setting = { port: wanted, flag: '--bridge-port', key: 'bridgePort' };
    const { port, refusal } = canMove
      ? await listenOrMove(server, setting)
      : { port: await listen(server, setting), refusal: undefined };
    this.#port = port;
    if (refusal) {
      this.notice = {
        problem: `${refusal.message} The bridge is on ${this.url} instead. Sightline's browser and the Vite plugin find it there. An app that dials port ${wanted} itself, as Neo.mjs does, cannot connect.`,
        remedy: `Point such an app at ${this.url}, or free the port and restart. To stay on this one, set "bridgePort" to ${port} in config.json.`,
      };
    }
    this.#server = server;
  }

  async stop(): Promise<void> {
    const server = this.#server;
    this.#server = undefined;
    for (const socket of this.#sockets.clients) socket.terminate();
    if (server) await stopListening(server);
  }

  #upgrade(request: IncomingMessage, socket: Duplex, firstBytes: Buffer): void {
    socket.on('error', () => socket.destroy());
    const query = new URLSearchParams(request.url?.split('?')[1]);
    try {
      this.#sockets.handleUpgrade(request, socket, firstBytes, this.#admit(query, request.headers.origin));
    } catch (error) {
      const refusal = ToolError.from(error);
      refuseUpgrade(socket, refusal.code === 'UNAUTHORIZED' ? 401 : 403, refusal);
    }
  }

  /** Throws unless the caller may connect, and gives what is to serve its socket. */
  #admit(query: URLSearchParams, origin: string | undefined): (socket: WebSocket) => void {
    if (['agent', 'test'].includes(query.get('role') ?? '')) {
      const name = admitAgent(query, origin, this.#credentials, this.#settings);
      return (socket) => {
        socket.on('error', (error) => this.#log.warn({ agent: name, err: error }, 'An agent socket failed'));
        this.emit('agent', socket, name);
      };
    }
    const id = query.get('id') ?? query.get('appWorkerId') ?? '';
    const appName = head(query.get('appName') ?? 'Unknown App', MAX_ID_LENGTH);
    if (origin !== undefined && !this.origins.isAllowed(origin)) {
      this.origins.noteRefusal(origin, appName);
      const hint = `Allow it in the window, or add it to "allowedOrigins" in ${this.#settings.path}.`;
      throw new ToolError('FORBIDDEN', `Apps may not connect from ${origin}.`, hint);
    }
    const known = this.sessions.find(id);
    if (known && known.origin !== origin) {
      throw new ToolError('FORBIDDEN', 'An app from another origin has this id.', 'Connect with a new id.');
    }
    // The client that Sightline's browser injects never dials, so this is another page that knows its id.
    if (known?.pageId !== undefined && known.framework !== 'neo')
      throw new ToolError(
        'FORBIDDEN',
        "A page of Sightline's browser has this id.",
        'Connect with a new id.',
      );
    return (socket) =>
      this.#serveApp(socket, { id, appName, origin, clues: parseTabClues(query.get('tab')) });
  }

  #serveApp(socket: WebSocket, identity: AppIdentity): void {
    let cause = 'it reloaded or closed';
    socket.on('error', (error) => {
      cause = hasCode(error, 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH')
        ? 'it sent a frame over 64 MB'
        : error.message;
      this.#log.warn({ app: identity.appName, cause }, 'An app socket failed');
    });
    if (!identity.id || identity.id.length > MAX_ID_LENGTH) {
      socket.close(POLICY_VIOLATION, `An app needs an appWorkerId of at most ${MAX_ID_LENGTH} characters.`);
      return;
    }

    const { session, detach } = this.sessions.attach(identity, socket);
    const inbox = new Inbox(socket);
    socket.on('close', () => inbox.afterwards(() => detach(this.listening ? cause : 'the bridge stopped')));
    socket.on('message', (data: Buffer) => inbox.add(data.length, receive(data)));

    function* receive(data: Buffer): Steps<void> {
      const problem = yield* session.receive(data);
      // The socket stays open, since closing one makes a Neo.mjs client open four.
      if (problem && socket.bufferedAmount === 0) {
        socket.send(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32600, message: problem } }));
      }
    }
  }
}
