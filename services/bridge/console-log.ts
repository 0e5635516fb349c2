import { EventEmitter } from 'node:events';
import type { ConsoleMessage } from '../../client/protocol.ts';
import { clip } from '../support/text.ts';

const MAX_TEXT_LENGTH = 16_000;
const MAX_STREAM_BYTES = 2 * 1024 * 1024;
const MAX_STREAMS = 64;
const MAX_SESSIONS_PER_STREAM = 100;
const LINE_OVERHEAD_BYTES = 200;

/** A Neo.mjs client logs each request that fails, which its caller has been told of already. */
const ECHO_OF_A_FAILED_REQUEST = 'Neo.ai.Client: Failed to handle message';

export interface ConsoleLine extends ConsoleMessage {
  seq: number;
  sessionId: string;
  app: string;
}

interface Stream {
  app: string;
  /** What a page keeps across a reload. */
  lineage: string;
  sessionIds: string[];
  openSessions: number;
  lines: ConsoleLine[];
  bytes: number;
  dropped: number;
}

/**
 * Console lines, in one stream for each page. A reload starts a new session that carries on the stream of
 * the one before it. Each stream has its own limit, so a noisy app cannot push out another's lines.
 */
export class ConsoleLog extends EventEmitter<{ line: [ConsoleLine] }> {
  readonly #streams = new Set<Stream>();
  readonly #bySession = new Map<string, Stream>();
  #seq = 0;

  /** Sessions of one `pageId` always share a stream; others carry on only a stream whose session has ended. */
  open({
    id,
    appName,
    origin,
    pageId,
  }: {
    id: string;
    appName: string;
    origin?: string;
    pageId?: string;
  }): void {
    const lineage = pageId ?? `${origin ?? ''} ${appName}`;
    const stream: Stream = this.#bySession.get(id) ??
      [...this.#streams].findLast(
        (known) => known.lineage === lineage && (pageId ?? known.openSessions === 0),
      ) ?? { app: appName, lineage, sessionIds: [], openSessions: 0, lines: [], bytes: 0, dropped: 0 };
    stream.app = appName;
    stream.openSessions++;
    if (!this.#bySession.has(id)) stream.sessionIds.push(id);
    for (const old of stream.sessionIds.splice(0, stream.sessionIds.length - MAX_SESSIONS_PER_STREAM)) {
      this.#bySession.delete(old);
    }
    this.#bySession.set(id, stream);
    this.#streams.add(stream);
    this.#forgetOldest();
  }

  close(sessionId: string): void {
    const stream = this.#bySession.get(sessionId);
    if (!stream) return;
    stream.openSessions--;
    // The stream that ended last is the one that a reload carries on.
    this.#streams.delete(stream);
    this.#streams.add(stream);
  }

  add(sessionId: string, { type, message, timestamp, stack }: ConsoleMessage): void {
    const stream = this.#bySession.get(sessionId);
    if (!stream || message.startsWith(ECHO_OF_A_FAILED_REQUEST)) return;
    const line: ConsoleLine = {
      type,
      message: keep(message),
      timestamp,
      seq: ++this.#seq,
      sessionId,
      app: stream.app,
    };
    if (stack) line.stack = keep(stack);
    stream.lines.push(line);
    stream.bytes += sizeOf(line);
    if (stream.bytes > MAX_STREAM_BYTES) dropOldest(stream);
    this.emit('line', line);
  }

  /** Also for a session that has ended. Undefined for one that was never seen. */
  read(sessionId: string): { lines: readonly ConsoleLine[]; dropped: number } | undefined {
    return this.#bySession.get(sessionId);
  }

  all(): ConsoleLine[] {
    return [...this.#streams].flatMap(({ lines }) => lines).sort((a, b) => a.seq - b.seq);
  }

  #forgetOldest(): void {
    for (const stream of this.#streams) {
      if (this.#streams.size <= MAX_STREAMS) return;
      if (stream.openSessions > 0) continue;
      this.#streams.delete(stream);
      for (const id of stream.sessionIds) this.#bySession.delete(id);
    }
  }
}

/** A slice keeps the whole of its source alive, so a cut text is copied. */
function keep(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? structuredClone(clip(text, MAX_TEXT_LENGTH)) : text;
}

function sizeOf({ message, stack = '' }: ConsoleLine): number {
  return LINE_OVERHEAD_BYTES + message.length + stack.length;
}

/** Drops a tenth at once, since shifting a long array for every line is slow. */
function dropOldest(stream: Stream): void {
  const firstKept = stream.lines.findIndex((line) => {
    if (stream.bytes <= MAX_STREAM_BYTES * 0.9) return true;
    stream.bytes -= sizeOf(line);
    return false;
  });
  stream.dropped += stream.lines.splice(0, firstKept).length;
}
