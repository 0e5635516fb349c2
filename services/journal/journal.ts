import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isImage } from '../pipeline/replies.ts';
import { shrink } from '../pipeline/shrink.ts';
import type { ToolError } from '../pipeline/tool-error.ts';
import { isRecord, tryParseJson } from '../support/json.ts';
import { RotatingFile, type Rotation } from '../support/rotating-file.ts';
import { JOURNAL_VERSION, type JournalEntry, type StartedCall } from './entry.ts';

const ROTATION: Rotation = { maxBytes: 4 * 1024 * 1024, maxFiles: 32 };

/** In characters. A read can be made again, so a glimpse of its result is enough. */
const READ_RESULT_SIZE = 2000;
const VALUE_SIZE = 256 * 1024;

const LINES_PER_TURN = 2000;

type Ending = { result: unknown } | { error: ToolError };

/** The record of every call, as JSON Lines. */
export class Journal extends EventEmitter<{ started: [StartedCall]; finished: [JournalEntry] }> {
  readonly #file: RotatingFile;
  readonly #log: Logger;
  readonly #running = new Map<string, StartedCall>();
  #unwritten: { call: StartedCall; ending: Ending; finishedAt: number }[] = [];
  #seq = 0;

  private constructor(file: RotatingFile, log: Logger) {
    super();
    this.#file = file;
    this.#log = log;
  }

  static async open(home: string, log: Logger, rotation = ROTATION): Promise<Journal> {
    const journal = new Journal(new RotatingFile(join(home, 'journal', 'calls.jsonl'), rotation), log);
    const newest = await journal.readBackwards().next();
    if (!newest.done) journal.#seq = newest.value.seq;
    return journal;
  }

  running(): StartedCall[] {
    return [...this.#running.values()];
  }

  start(call: StartedCall): void {
    this.#running.set(call.id, call);
    this.emit('started', call);
  }

  /** A change is on disk before its reply leaves; a read, just after. */
  finish(call: StartedCall, ending: Ending): void {
    this.#running.delete(call.id);
    this.#unwritten.push({ call, ending, finishedAt: Date.now() });
    if (call.effect !== 'read') this.#flush();
    else if (this.#unwritten.length === 1) setImmediate(() => this.#flush());
  }

  /** Newest first, passing over any line that a crash tore. */
  async *readBackwards(): AsyncGenerator<JournalEntry, void> {
    this.#flush();
    for await (const lines of this.#file.readBackwards()) {
      for (const [index, line] of lines.entries()) {
        if (index % LINES_PER_TURN === LINES_PER_TURN - 1) await nextTurn();
        const entry = tryParseJson(line);
        if (isRecord(entry) && entry.v === JOURNAL_VERSION) yield entry as unknown as JournalEntry;
      }
    }
  }

  close(): void {
    this.#flush();
    this.#file.close();
  }

  #flush(): void {
    if (this.#unwritten.length === 0) return;
    const entries = this.#unwritten.map(({ call, ending, finishedAt }): JournalEntry => ({
      v: JOURNAL_VERSION,
      seq: ++this.#seq,
      ...call,
      arguments: shrink(call.arguments, VALUE_SIZE) as StartedCall['arguments'],
      durationMs: finishedAt - call.startedAt,
      ...describeEnding(call, ending),
    }));
    this.#unwritten = [];
    try {
      this.#file.append(entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    } catch (error) {
      // The calls have happened, and their callers must hear so even if the disk is full.
      this.#log.error({ err: error }, 'The journal could not be written');
    }
    for (const entry of entries) this.emit('finished', entry);
  }
}

function describeEnding(
  call: StartedCall,
  ending: Ending,
): Pick<JournalEntry, 'outcome' | 'result' | 'error'> {
  if ('error' in ending) {
    const error = shrink(ending.error.toJSON(), READ_RESULT_SIZE * 4) as JournalEntry['error'];
    return { outcome: ending.error.code === 'CANCELLED' ? 'cancelled' : 'error', error };
  }
  const result = isImage(ending.result) ? { ...ending.result, data: undefined } : ending.result;
  const isRepeatable = call.effect === 'read' && !call.hasChildren;
  return { outcome: 'ok', result: shrink(result, isRepeatable ? READ_RESULT_SIZE : VALUE_SIZE) };
}
