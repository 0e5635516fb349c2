import pTimeout from 'p-timeout';
import type { FlushRequest, OutputLine, RunMessage } from '../../base/net/run-protocol.ts';

const MAX_LINES = 5000;
const MAX_CHARACTERS = 1_000_000;
const MAX_PORTS = 20;
const FLUSH_MS = 2000;
const OWN_ADDRESS = /(?:\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0):|\[::1?\]:|\bport:? )(\d{2,5})\b/gi;

export interface ServerLine extends OutputLine {
  /** Orders the lines of all commands. */
  seq: number;
}

interface RunOptions {
  command: string;
  folder: string;
  nextSeq: () => number;
  /** Called when lines have been added, and when the connection has ended. */
  onChange: () => void;
  send: (request: FlushRequest) => void;
}

/** One command under `sightline run`, with its latest output. */
export class ServerRun {
  readonly command: string;
  /** The folder in which the command was started. */
  readonly folder: string;
  readonly lines: ServerLine[] = [];
  /** The local ports that the output has named, among which is usually the one that the server listens on. */
  readonly ports = new Set<string>();
  /** The lines that never arrived or are no longer kept, all of which came before `beforeSeq`. */
  readonly dropped = { count: 0, beforeSeq: 0 };
  readonly #options: RunOptions;
  readonly #flushes = new Map<number, () => void>();
  status = 'running';
  isConnected = true;
  #flushCount = 0;
  #lastNumber = 0;
  #characters = 0;

  constructor(options: RunOptions) {
    this.command = options.command;
    this.folder = options.folder;
    this.#options = options;
  }

  receive(message: Exclude<RunMessage, { type: 'start' }>): void {
    if (message.type === 'output') this.#add(message.lines);
    else if (message.type === 'flushed') this.#flushes.get(message.id)?.();
    else if (typeof message.status === 'number') this.status = `exited with code ${message.status}`;
    else this.status = `ended by ${message.status}`;
  }

  disconnect(): void {
    this.isConnected = false;
    if (this.status === 'running') this.status = 'disconnected';
    for (const resolve of this.#flushes.values()) resolve();
    this.#options.onChange();
  }

  /** Waits for all that the command has printed so far. Resolves to false if that did not arrive in time. */
  async flush(): Promise<boolean> {
    if (!this.isConnected) return true;
    const id = ++this.#flushCount;
    const flushed = new Promise<boolean>((resolve) => this.#flushes.set(id, () => resolve(true)));
    this.#options.send({ type: 'flush', id });
    return pTimeout(flushed, { milliseconds: FLUSH_MS, fallback: () => false }).finally(() =>
      this.#flushes.delete(id),
    );
  }

  #add(lines: OutputLine[]): void {
    for (const line of lines) {
      const seq = this.#options.nextSeq();
      this.#noteDropped(line.number - this.#lastNumber - 1, seq);
      this.#lastNumber = line.number;
      this.lines.push({ ...line, seq });
      this.#characters += line.text.length;
      for (const [, port = ''] of line.text.matchAll(OWN_ADDRESS))
        if (this.ports.size < MAX_PORTS) this.ports.add(port);
    }
    let excess = 0;
    while (this.lines.length - excess > MAX_LINES || this.#characters > MAX_CHARACTERS)
      this.#characters -= this.lines[excess++]?.text.length ?? 0;
    this.#noteDropped(excess, (this.lines.splice(0, excess).at(-1)?.seq ?? 0) + 1);
    this.#options.onChange();
  }

  #noteDropped(count: number, beforeSeq: number): void {
    if (count <= 0) return;
    this.dropped.count += count;
    this.dropped.beforeSeq = Math.max(this.dropped.beforeSeq, beforeSeq);
  }
}
