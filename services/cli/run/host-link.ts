import type { Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pTimeout from 'p-timeout';
import { messageOf } from '../../base/errors.ts';
import { readLines } from '../../base/files/lines.ts';
import { openHome } from '../../base/home.ts';
import { readHostFile } from '../../base/host-file.ts';
import { isRecord, tryParseJson } from '../../base/json/json.ts';
import {
  MAX_BATCH_LINES,
  type OutputLine,
  RUN_PATH,
  RUN_UPGRADE,
  type RunMessage,
} from '../../base/net/run-protocol.ts';
import { readFailure, requestHost } from '../../remote/host-request.ts';

const RETRY_MS = 500;
const WAIT_MS = 2000;
/** A host that starts later, or starts again, gets this many of the latest lines. */
const MAX_KEPT_LINES = 1000;

/** Sends a command's output to whichever host is running. No state of the host can slow or stop the command. */
export class HostLink {
  readonly #command: string;
  readonly #kept: OutputLine[] = [];
  #count = 0;
  #sent = 0;
  #socket?: Socket;
  #attempt: Promise<void>;
  #hasWarned = false;
  #isClosed = false;

  constructor(command: string) {
    this.#command = command;
    this.#attempt = this.#connect();
  }

  add(stream: OutputLine['stream'], texts: string[]): void {
    const at = Date.now();
    for (const text of texts) this.#kept.push({ number: ++this.#count, stream, text, at });
    this.#sendNewLines();
    this.#kept.splice(0, this.#kept.length - MAX_KEPT_LINES);
  }

  async close(status: number | string): Promise<void> {
    this.#isClosed = true;
    await this.#attempt;
    const socket = this.#socket;
    if (!socket) return;
    this.#sendNewLines(true);
    this.#send({ type: 'exit', status });
    await pTimeout(
      finished(socket.end()).catch(() => undefined),
      { milliseconds: WAIT_MS, message: false },
    );
    socket.destroy();
  }

  async #connect(): Promise<void> {
    let socket: Socket;
    try {
      socket = await dial();
    } catch (error) {
      if (!this.#hasWarned)
        console.error(`${messageOf(error)} The command runs anyway, and joins Sightline when it can.`);
      this.#retry();
      return;
    } finally {
      this.#hasWarned = true;
    }
    [this.#socket, this.#sent] = [socket, 0];
    socket.on('error', () => socket.destroy()).on('drain', () => this.#sendNewLines());
    socket.once('close', () => {
      this.#socket = undefined;
      this.#retry();
    });
    readLines(socket, {
      maxBytes: 1000,
      onLine: (parts) => void this.#answer(tryParseJson(Buffer.concat(parts).toString())),
    });
    this.#send({ type: 'start', command: this.#command });
    this.#sendNewLines();
  }

  #retry(): void {
    setTimeout(() => void (this.#isClosed || (this.#attempt = this.#connect())), RETRY_MS).unref();
  }

  async #answer(request: unknown): Promise<void> {
    if (!isRecord(request) || request.type !== 'flush' || typeof request.id !== 'number') return;
    // The event loop polls the command's pipes between these two turns.
    await nextTurn();
    await nextTurn();
    this.#sendNewLines(true);
    this.#send({ type: 'flushed', id: request.id });
  }

  /** While the host is behind, lines wait among the kept ones, and the oldest are dropped. */
  #sendNewLines(isUrgent = false): void {
    if (!this.#socket || (this.#socket.writableNeedDrain && !isUrgent)) return;
    const lines = this.#kept.filter(({ number }) => number > this.#sent);
    this.#sent = this.#count;
    while (lines.length > 0) this.#send({ type: 'output', lines: lines.splice(0, MAX_BATCH_LINES) });
  }

  #send(message: RunMessage): void {
    if (this.#socket?.writable) this.#socket.write(`${JSON.stringify(message)}\n`);
  }
}

function dial(): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const host = readHostFile(openHome());
    if (!host) throw new Error('Sightline is not running.');
    const headers = { connection: 'Upgrade', upgrade: RUN_UPGRADE };
    const request = requestHost(
      host,
      RUN_PATH,
      { project: process.cwd() },
      { headers, agent: false, timeout: WAIT_MS },
    );
    request
      .on('upgrade', (_, socket) => resolve(socket.setNoDelay().setTimeout(0)))
      .on('response', (response) => void readFailure(response).then(reject, reject))
      .on('timeout', () => request.destroy())
      .on('error', () => reject(new Error('Sightline did not answer.')))
      .end();
  });
}
