import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { readLines } from '../../base/files/lines.ts';
import { readHostFile } from '../../base/host-file.ts';
import { isRecord, MAX_MESSAGE_BYTES, tryParseJson } from '../../base/json/json.ts';
import { SHIM_DISMISSED } from '../../base/net/headers.ts';
import { ToolError } from '../../base/tool-error.ts';
import { reachOrLaunch } from '../launch.ts';
import { dial, type ShimOptions } from './dial.ts';

const REDIAL_MS = 1000;

/** After the client's input ends, how long its last requests have to be answered. */
const FAREWELL_MS = 1500;

const REPLAYED_ID = 'sightline-replayed-handshake';
const JSON_RPC = { parseError: -32700, invalidRequest: -32600, serverError: -32000 };

type RequestId = string | number;

/**
 * Carries an MCP client's stdio to the host. The shim parses messages only so that the client can
 * survive a restart of the host: it fails the requests that a lost host leaves open, and repeats
 * the client's handshake to the next host.
 */
export class Shim {
  readonly #options: ShimOptions;
  /** The method of each request that awaits its reply. */
  readonly #open = new Map<RequestId, string>();
  #unsent: Buffer[] = [];
  #socket?: Socket;
  #dialling?: Promise<void>;
  #handshake?: { request: object; answered: boolean };
  #deny?: string[];
  #everConnected = false;
  #inputEnded = false;

  constructor(options: ShimOptions) {
    this.#options = options;
  }

  run(): void {
    readLines(process.stdin, {
      onLine: (parts) => this.#fromClient(Buffer.concat(parts)),
      maxBytes: MAX_MESSAGE_BYTES,
      onOverflow: () => sendError(null, JSON_RPC.invalidRequest, 'The message is over 64 MB.'),
    });
    process.stdin.on('end', () => {
      this.#inputEnded = true;
      this.#exitWhenDone();
    });
    process.stdout.on('error', () => process.exit(0));
    this.#connect();

    // This rejoins a host that comes back. It never starts one, so a stopped host stays stopped
    // until the client makes a call.
    setInterval(() => {
      if (!this.#socket && !this.#dialling) this.#connect({ launch: false });
    }, REDIAL_MS).unref();
  }

  #fromClient(line: Buffer): void {
    const text = line.toString().trim();
    if (!text) return;
    const message = tryParseJson(text);
    if (!isRecord(message) || message.jsonrpc !== '2.0') {
      const code = message === undefined ? JSON_RPC.parseError : JSON_RPC.invalidRequest;
      sendError(idOf(message) ?? null, code, 'Each line must be one JSON-RPC 2.0 message.');
      return;
    }

    // A client's keep-alive is no reason to start a host that was stopped.
    if (message.method === 'ping' && this.#everConnected && !this.#socket) {
      send({ id: message.id, result: {} });
      return;
    }
    // An answer to a host that has gone means nothing to the next one.
    if (!this.#socket && !('method' in message) && ('result' in message || 'error' in message)) return;
    if (this.#socket) this.#socket.write(line);
    else if (this.#open.size > 0 || 'id' in message) this.#unsent.push(line);

    const id = idOf(message);
    if (id !== undefined && typeof message.method === 'string') this.#open.set(id, message.method);
    if (message.method === 'initialize') this.#handshake = { request: message, answered: false };
    if (message.method === 'notifications/cancelled' && isRecord(message.params)) {
      this.#open.delete(message.params.requestId as RequestId);
    }
    if (this.#unsent.length > 0 && !this.#dialling) this.#connect();
  }

  #fromHost(line: Buffer): void {
    const message = tryParseJson(line.toString());
    const id = idOf(message);
    if (id === REPLAYED_ID) return;
    if (isRecord(message) && message.method === SHIM_DISMISSED) {
      this.#quit(
        new ToolError(
          'FORBIDDEN',
          'The person has disconnected you.',
          'Stop, and tell the person where you are.',
        ),
      );
      return;
    }
    process.stdout.write(line);
    // The host's own requests are numbered apart from the client's.
    if (id === undefined || (isRecord(message) && 'method' in message)) return;
    if (this.#handshake && this.#open.get(id) === 'initialize') this.#handshake.answered = true;
    this.#open.delete(id);
    if (this.#open.size === 0) this.#exitWhenDone();
  }

  #connect({ launch } = { launch: true }): void {
    const reach = (): Promise<Socket | undefined> => dial(this.#options);
    this.#dialling = (launch ? reachOrLaunch(this.#options.home, reach, this.#deny) : reach())
      .then((socket) => socket && this.#adopt(socket))
      .catch((error: unknown) => this.#giveUp(ToolError.from(error)))
      .finally(() => {
        this.#dialling = undefined;
        if (this.#unsent.length > 0) this.#connect();
      });
  }

  #adopt(socket: Socket): void {
    this.#socket = socket;
    this.#everConnected = true;
    this.#deny = readHostFile(this.#options.home)?.deny;
    readLines(socket, { onLine: (parts) => this.#fromHost(Buffer.concat(parts)) });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.#socket = undefined;
      this.#failOpenRequests(
        new ToolError(
          'UNAVAILABLE',
          'Sightline stopped before it answered. The call may or may not have run.',
          'The next call reconnects. Check the state before you repeat a change.',
        ),
      );
    });

    if (this.#handshake?.answered) {
      socket.write(`${JSON.stringify({ ...this.#handshake.request, id: REPLAYED_ID })}\n`);
      socket.write(`${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' })}\n`);
    }
    for (const line of this.#unsent.splice(0)) socket.write(line);
    this.#exitWhenDone();
  }

  /**
   * Handles a failure to reach the host. At start-up the shim exits, and its client shows the
   * reason. Later it fails the open requests and stays, so that the next call can try again.
   */
  async #giveUp(error: ToolError): Promise<void> {
    if (this.#everConnected) {
      this.#unsent = [];
      this.#failOpenRequests(error);
    } else {
      // The client's first request may still be on its way. The shim waits for it, since clients
      // show the error in that request's reply.
      await sleep(this.#open.size === 0 ? 200 : 0);
      this.#quit(error);
    }
  }

  #quit(error: ToolError): void {
    console.error(`${error.message} ${error.hint}`);
    process.exitCode = 1;
    this.#unsent = [];
    this.#failOpenRequests(error);
    exitAfterOutput();
  }

  #failOpenRequests(error: ToolError): void {
    for (const [id, method] of this.#open) {
      const content = [{ type: 'text', text: JSON.stringify(error) }];
      if (method === 'tools/call') send({ id, result: { resultType: 'complete', isError: true, content } });
      else sendError(id, JSON_RPC.serverError, `${error.message} ${error.hint}`);
    }
    this.#open.clear();
    this.#exitWhenDone();
  }

  #exitWhenDone(): void {
    if (!this.#inputEnded) return;
    if (this.#open.size === 0) exitAfterOutput();
    else if (this.#socket) setTimeout(exitAfterOutput, FAREWELL_MS);
  }
}

function idOf(message: unknown): RequestId | undefined {
  const id = isRecord(message) ? message.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

function send(message: object): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
}

function sendError(id: RequestId | null, code: number, message: string): void {
  send({ id, error: { code, message } });
}

function exitAfterOutput(): void {
  process.stdout.write('', () => process.exit());
}
