import { EventEmitter } from 'node:events';
import type { ConsoleMessage } from '../../../client/protocol.ts';
import { clip } from '../../base/text/text.ts';
import type { Agent } from '../../core/agents/agent.ts';
import { maySee } from '../../core/agents/ownership.ts';
import type { AppSession, Placement } from './app-session.ts';

const MAX_TEXT_LENGTH = 16_000;
/** Each kind of line has room of its own in a stream, so that chatter cannot push out an error. */
const MAX_BYTES = { chatter: 2 * 1024 * 1024, warn: 512 * 1024, error: 1024 * 1024 };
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

type Writer = Pick<AppSession, 'id' | 'appName' | 'origin' | 'context' | 'placement' | 'place'>;

/** Where and when a line was logged, which decides who may read it. */
interface Stamp {
  placement: Placement;
  at: number;
}

/** For each type of line, how many a stream has dropped, and the `seq` of the last. */
export type Dropped = Partial<Record<ConsoleLine['type'], { count: number; lastSeq: number }>>;

/** Only a page's own lines are announced as `line`. A `copy` is also in another stream. */
export type LineSource = 'page' | 'copy' | 'server';

type Kind = keyof typeof MAX_BYTES;

/** The tab that a line came from. */
export interface LineTab {
  /** Tells two tabs of one site apart. */
  tab: string;
  /** Its owner, if it is in Sightline's browser. */
  agent?: string;
}

interface Stream {
  app: string;
  /** What a page keeps across a reload. */
  lineage: string;
  sessionIds: string[];
  openSessions: number;
  lines: ConsoleLine[];
  bytes: Record<Kind, number>;
  dropped: Dropped;
}

/**
 * Console lines, in one stream for each page. A reload starts a new session that carries on the stream of
 * the one before it. Each stream has its own limit, so a noisy app cannot push out another's lines.
 */
export class ConsoleLog extends EventEmitter<{ line: [ConsoleLine]; server_line: [ConsoleLine] }> {
  readonly #streams = new Set<Stream>();
  readonly #bySession = new Map<string, Stream>();
  readonly #writers = new Map<string, Writer>();
  readonly #stamps = new WeakMap<ConsoleLine, Stamp>();
  readonly #copies = new WeakSet<ConsoleLine>();
  #seq = 0;

  /** Sessions of one tab or frame share a stream. Any other continues an ended stream of the same app. */
  open(session: Writer): void {
    const { id, appName, origin, context } = session;
    const lineage = context?.id ?? `${origin ?? ''} ${appName}`;
    const stream: Stream = this.#bySession.get(id) ??
      [...this.#streams].findLast(
        (known) => known.lineage === lineage && (context ?? known.openSessions === 0),
      ) ?? {
        app: appName,
        lineage,
        sessionIds: [],
        openSessions: 0,
        lines: [],
        bytes: { chatter: 0, warn: 0, error: 0 },
        dropped: {},
      };
    stream.app = appName;
    stream.openSessions++;
    if (!this.#bySession.has(id)) stream.sessionIds.push(id);
    for (const old of stream.sessionIds.splice(0, stream.sessionIds.length - MAX_SESSIONS_PER_STREAM)) {
      this.#forgetSession(old);
    }
    this.#bySession.set(id, stream);
    this.#writers.set(id, session);
    this.#streams.add(stream);
    this.#forgetOldest();
  }

  close(sessionId: string): void {
    const stream = this.#bySession.get(sessionId);
    const writer = this.#writers.get(sessionId);
    if (!stream || !writer) return;
    stream.openSessions--;
    // The rest of an ended session is not kept alive.
    const { id, appName, placement, place } = writer;
    this.#writers.set(id, { id, appName, placement, place: { ...place, gone: undefined } });
    // The stream that ended last is the one that a reload carries on.
    this.#streams.delete(stream);
    this.#streams.add(stream);
  }

  add(sessionId: string, logged: ConsoleMessage, source: LineSource = 'page'): void {
    const { type, message, timestamp, stack, callStack } = logged;
    const writer = this.#writers.get(sessionId);
    const stream = this.#bySession.get(sessionId);
    if (!stream || !writer || message.startsWith(ECHO_OF_A_FAILED_REQUEST)) return;
    const line: ConsoleLine = {
      type,
      message: keep(message),
      timestamp,
      seq: ++this.#seq,
      sessionId,
      app: stream.app,
    };
    if (stack) line.stack = keep(stack);
    if (callStack) line.callStack = keep(callStack);
    // A line that is copied from another session keeps its time.
    const at = this.#stamps.get(logged as ConsoleLine)?.at ?? performance.now();
    this.#stamps.set(line, { placement: writer.placement, at });
    stream.lines.push(line);
    const kind = kindOf(line);
    if ((stream.bytes[kind] += sizeOf(line)) > MAX_BYTES[kind]) dropOldest(stream, kind);
    if (source === 'copy') this.#copies.add(line);
    else this.emit(source === 'page' ? 'line' : 'server_line', line);
  }

  /** Returns a session's lines, even if it has ended. The result is undefined for a session that was never seen. */
  read(sessionId: string): { lines: readonly ConsoleLine[]; dropped: Dropped } | undefined {
    return this.#bySession.get(sessionId);
  }

  /** As `read`, without what was logged in another's tab, or in the agent's own before it was handed over. */
  readAs(agent: Agent, sessionId: string): { lines: readonly ConsoleLine[]; dropped: Dropped } {
    const { lines = [], dropped = {} } = this.read(sessionId) ?? {};
    return { lines: lines.filter((line) => this.isVisibleTo(agent, line)), dropped };
  }

  isVisibleTo(agent: Agent, line: ConsoleLine): boolean {
    const stamp = this.#stamps.get(line);
    return stamp !== undefined && maySee(agent, stamp.placement, stamp.at);
  }

  /** Whether it is known yet in which tabs, if any, the line was logged. */
  isPlaced(line: ConsoleLine): boolean {
    return this.#stamps.get(line)?.placement.isCertain ?? true;
  }

  /** Where a session ran, for as long as its lines are kept. */
  writerOf(sessionId: string): Pick<Writer, 'place' | 'placement'> | undefined {
    return this.#writers.get(sessionId);
  }

  tabOf(sessionId: string): LineTab {
    const writer = this.#writers.get(sessionId);
    const { tabs = [], isCertain } = writer?.placement ?? {};
    const tab = isCertain ? tabs[0] : undefined;
    const latest = this.#bySession.get(sessionId)?.sessionIds.at(-1) ?? sessionId;
    return { tab: writer?.place.pageId ?? tab?.pageId ?? latest.slice(-4), agent: tab?.owner.name };
  }

  /** What each stream has dropped, or only the stream of one session. */
  dropped(sessionId?: string): Dropped[] {
    const streams = sessionId === undefined ? [...this.#streams] : [this.#bySession.get(sessionId)];
    return streams.flatMap((stream) => stream?.dropped ?? []);
  }

  all(): ConsoleLine[] {
    return [...this.#streams]
      .flatMap(({ lines }) => lines.filter((line) => !this.#copies.has(line)))
      .sort((a, b) => a.seq - b.seq);
  }

  #forgetOldest(): void {
    for (const stream of this.#streams) {
      if (this.#streams.size <= MAX_STREAMS) return;
      if (stream.openSessions > 0) continue;
      this.#streams.delete(stream);
      for (const id of stream.sessionIds) this.#forgetSession(id);
    }
  }

  #forgetSession(id: string): void {
    this.#bySession.delete(id);
    this.#writers.delete(id);
  }
}

/** A slice keeps the whole of its source alive, so a cut text is copied. */
function keep(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? structuredClone(clip(text, MAX_TEXT_LENGTH)) : text;
}

function kindOf({ type }: ConsoleLine): Kind {
  return type === 'error' || type === 'warn' ? type : 'chatter';
}

function sizeOf({ message, stack = '', callStack = '' }: ConsoleLine): number {
  return LINE_OVERHEAD_BYTES + message.length + stack.length + callStack.length;
}

/** Drops a tenth at once, since shifting a long array for every line is slow. */
function dropOldest(stream: Stream, kind: Kind): void {
  stream.lines = stream.lines.filter((line) => {
    if (kindOf(line) !== kind || stream.bytes[kind] <= MAX_BYTES[kind] * 0.9) return true;
    stream.bytes[kind] -= sizeOf(line);
    stream.dropped[line.type] = { count: (stream.dropped[line.type]?.count ?? 0) + 1, lastSeq: line.seq };
    return false;
  });
}
