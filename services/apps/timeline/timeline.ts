import { EventEmitter } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Position } from '../../base/files/rotating-file.ts';
import { isRecord, sizeOf, STEP_SIZE, tryParseJson } from '../../base/json/json.ts';
import type { Journal } from '../../core/journal/journal.ts';
import { RecordFile } from '../../core/journal/record-file.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { ConsoleLine, LineTab } from '../bridge/console-log.ts';
import {
  matches,
  type PageEvent,
  type PageRequest,
  type TimelineEntry,
  type TimelineFilter,
} from './entries.ts';

const EVENTS_VERSION = 1;
const ROTATION = { maxBytes: 4 * 1024 * 1024, maxFiles: 16 };
const FLUSH_MS = 250;
const EXPORT_PAGE = 500;

/** How far each of the two files has been read. */
export interface TimelineCursor {
  calls?: Position;
  events?: Position;
}

export interface TimelinePage {
  /** Newest first. */
  entries: TimelineEntry[];
  /** Absent at the oldest entry. */
  older?: TimelineCursor;
}

interface Read {
  entry: TimelineEntry;
  position: Position;
}

/**
 * Calls, console lines and requests in one order. What pages do is kept apart from the journal,
 * so that a noisy page cannot rotate the calls away; the two are merged as they are read.
 */
export class Timeline extends EventEmitter<{ changed: [] }> {
  readonly #file: RecordFile;
  readonly #journal: Journal;
  readonly #secrets: Secrets;
  #unwritten: PageEvent[] = [];
  #unwrittenSize = 0;
  #timer?: NodeJS.Timeout;

  constructor(home: string, journal: Journal, secrets: Secrets) {
    super();
    this.#file = new RecordFile('The timeline', join(home, 'journal', 'events.jsonl'), ROTATION);
    this.#journal = journal;
    this.#secrets = secrets;
    journal.watch(this.#file);
    journal.on('finished', () => this.emit('changed'));
  }

  addConsoleLine(
    { type: level, message, stack, callStack, app, sessionId }: ConsoleLine,
    tab?: LineTab,
  ): void {
    this.#add({ kind: 'console', at: Date.now(), level, message, stack, callStack, app, sessionId, ...tab });
  }

  addRequest({ pageId, agent, method, url, status }: Omit<PageRequest, 'kind' | 'at'>): void {
    this.#add({ kind: 'request', at: Date.now(), pageId, agent, method, url, status });
  }

  /** Costs the same however long the timeline is and however far back the cursor, unless a filter is narrow. */
  async page(filter: TimelineFilter, limit: number, from: TimelineCursor = {}): Promise<TimelinePage> {
    this.#flush();
    const sources = {
      calls: this.#readCalls(filter, from.calls),
      events: this.#readEvents(filter, from.events),
    };
    const next = { calls: (await sources.calls.next()).value, events: (await sources.events.next()).value };
    const cursor = { ...from };
    const entries: TimelineEntry[] = [];
    try {
      while (entries.length < limit) {
        const source = writtenAt(next.calls) >= writtenAt(next.events) ? 'calls' : 'events';
        const read = next[source];
        if (!read) break;
        if (matches(read.entry, filter)) entries.push(read.entry);
        cursor[source] = read.position;
        next[source] = (await sources[source].next()).value;
      }
    } finally {
      await Promise.all([sources.calls.return(undefined), sources.events.return(undefined)]);
    }
    // A source that gave nothing yet is pinned too, or what it gains meanwhile would turn up among older entries.
    for (const source of ['calls', 'events'] as const) {
      const unread = next[source]?.position;
      if (!unread) cursor[source] = { file: 0, offset: 0, length: 0 };
      else cursor[source] ??= { ...unread, offset: unread.offset + unread.length };
    }
    // A call is written when it ends, but belongs before what it caused.
    entries.sort((a, b) => b.at - a.at);
    return { entries, older: (next.calls ?? next.events) && cursor };
  }

  /** Writes JSON Lines, oldest first, and returns how many. */
  async export(path: string, filter: TimelineFilter = {}): Promise<number> {
    const pages: string[] = [];
    let count = 0;
    for (let cursor: TimelineCursor | undefined = {}; cursor;) {
      const { entries, older }: TimelinePage = await this.page(filter, EXPORT_PAGE, cursor);
      // Masked again, for secrets that became known after their lines were written.
      const masked = await this.#secrets.maskInSlices(entries.reverse());
      const lines = masked.map((entry) => `${JSON.stringify(entry)}\n`);
      pages.unshift(lines.join(''));
      count += lines.length;
      cursor = older;
    }
    await writeFile(path, pages);
    return count;
  }

  close(): void {
    this.#flush();
    this.#file.close();
  }

  #add(event: PageEvent): void {
    this.#unwritten.push(event);
    // A flood is written as it comes, since masking a whole quarter second of it would hold the host.
    if ((this.#unwrittenSize += sizeOf(event, STEP_SIZE)) > STEP_SIZE / 4) this.#flush();
    this.#timer ??= setTimeout(() => this.#flush(), FLUSH_MS).unref();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.length === 0) return;
    const events = this.#secrets.mask(this.#unwritten);
    this.#unwritten = [];
    this.#unwrittenSize = 0;
    this.#file.append(events.map((event) => ({ text: JSON.stringify({ v: EVENTS_VERSION, ...event }) })));
    this.emit('changed');
  }

  async *#readCalls({ kinds }: TimelineFilter, from?: Position): AsyncGenerator<Read, undefined> {
    if (kinds && !kinds.includes('call')) return;
    for await (const { entry, position } of this.#journal.readBackwards(from)) {
      yield { entry: { kind: 'call', at: entry.startedAt, ...entry }, position };
    }
  }

  async *#readEvents({ kinds }: TimelineFilter, from?: Position): AsyncGenerator<Read, undefined> {
    if (kinds?.every((kind) => kind === 'call')) return;
    for await (const { line, position } of this.#file.readBackwards(from)) {
      const event = tryParseJson(line);
      if (isRecord(event) && event.v === EVENTS_VERSION)
        yield { entry: event as unknown as PageEvent, position };
    }
  }
}

function writtenAt(read: Read | undefined): number {
  if (!read) return -Infinity;
  return read.entry.at + (read.entry.kind === 'call' ? read.entry.durationMs : 0);
}
