import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Position, Rotation } from '../../base/files/rotating-file.ts';
import { isRecord, tryParseJson } from '../../base/json/json.ts';
import { shrink } from '../../base/text/shrink.ts';
import { ToolError } from '../../base/tool-error.ts';
import { PERSON_NAME } from '../agents/agent.ts';
import { isImage } from '../pipeline/replies.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { JOURNAL_VERSION, type JournalEntry, type StartedCall } from './entry.ts';
import { RecordFile } from './record-file.ts';

const ROTATION: Rotation = { maxBytes: 4 * 1024 * 1024, maxFiles: 32 };

/** How many characters of a read's result are kept. A read can be repeated, so a short sample is enough. */
const READ_RESULT_SIZE = 2000;
const VALUE_SIZE = 256 * 1024;

const READ_BATCH_MS = 10;

const NAMING_ARGUMENT = /^(id|\w+Id|action|mode|kind|category|file)$/;

type Ending = { result: unknown } | { error: ToolError };

/** The record of every call, as JSON Lines. */
export class Journal extends EventEmitter<{ started: [StartedCall]; finished: [JournalEntry]; health: [] }> {
  readonly #file: RecordFile;
  readonly #watched: RecordFile[] = [];
  readonly #log: Logger;
  readonly #secrets: Secrets;
  readonly #running = new Map<string, StartedCall>();
  #unwritten: { call: StartedCall; ending: Ending; finishedAt: number }[] = [];
  #seq = 0;

  private constructor(file: RecordFile, log: Logger, secrets: Secrets) {
    super();
    this.#secrets = secrets;
    this.#file = file;
    this.#log = log;
    this.watch(file);
  }

  static async open(home: string, log: Logger, secrets: Secrets): Promise<Journal> {
    const journal = new Journal(
      new RecordFile('The journal', join(home, 'journal', 'calls.jsonl'), ROTATION),
      log,
      secrets,
    );
    for await (const { entry } of journal.readBackwards()) {
      journal.#seq = entry.seq;
      break;
    }
    return journal;
  }

  /** Says why the journal, or a file registered with `watch`, cannot be written to disk. */
  get problems(): string[] {
    return this.#watched.flatMap(({ problem }) => problem ?? []);
  }

  /** Reports another file's write failures together with the journal's own. */
  watch(file: RecordFile): void {
    this.#watched.push(file);
    let wasFailing = false;
    file.on('health', () => {
      if (file.problem && !wasFailing) this.#log.error(file.problem);
      wasFailing = file.problem !== undefined;
      this.emit('health');
    });
  }

  /** Refuses an agent's change that could be recorded neither on disk nor in memory. */
  requireRoomFor({ agent, effect, tool }: StartedCall): void {
    if (effect === 'read' || agent === PERSON_NAME || !this.#file.isFull) return;
    this.#file.flush();
    if (this.#file.problem === undefined) return;
    const problem = `${tool} was not carried out, since it could not be recorded. ${this.#file.problem}`;
    throw new ToolError('UNAVAILABLE', problem, 'Tell the person. Changes work again once there is room.');
  }

  /** Adds the journal's write failures to a finished call's result, if its caller needs to know of them. */
  withProblems(result: unknown, { tool, effect }: StartedCall): unknown {
    if (!isRecord(result)) return result;
    if (tool !== 'healthcheck') {
      const { problem } = this.#file;
      if (effect === 'read' || problem === undefined) return result;
      return { ...result, journalWarning: `This call was carried out, but is not on record yet. ${problem}` };
    }
    this.#flush();
    for (const file of this.#watched) file.flush();
    if (this.problems.length === 0) return result;
    const others: unknown[] = Array.isArray(result.problems) ? result.problems : [];
    const status = result.status === 'healthy' ? 'degraded' : result.status;
    return { ...result, status, problems: [...others, ...this.problems] };
  }

  running(): StartedCall[] {
    return [...this.#running.values()].map((call) => this.#masked(call));
  }

  start(call: StartedCall): void {
    if (isGlance(call)) return;
    this.#running.set(call.id, call);
    if (this.listenerCount('started') > 0) this.emit('started', this.#masked(call));
  }

  /**
   * Records a finished call. A change is written before its reply is sent, and reads are written
   * later in batches.
   */
  finish(call: StartedCall, ending: Ending): void {
    this.#running.delete(call.id);
    if (isGlance(call)) return;
    this.#unwritten.push({ call, ending, finishedAt: Date.now() });
    if (call.effect !== 'read') this.#flush();
    else if (this.#unwritten.length === 1) setTimeout(() => this.#flush(), READ_BATCH_MS);
  }

  /** Yields entries newest first, and skips any line that a crash cut short. */
  async *readBackwards(from?: Position): AsyncGenerator<{ entry: JournalEntry; position: Position }, void> {
    this.#flush();
    for await (const { line, position } of this.#file.readBackwards(from)) {
      const entry = tryParseJson(line);
      if (isRecord(entry) && entry.v === JOURNAL_VERSION)
        yield { entry: entry as unknown as JournalEntry, position };
    }
  }

  close(): void {
    this.#flush();
    this.#file.close();
  }

  #masked(call: StartedCall): StartedCall {
    const kept = (args: StartedCall['arguments']) =>
      this.#secrets.maskArguments({ ...call, arguments: args }, VALUE_SIZE);
    return {
      ...call,
      arguments: kept(call.arguments),
      ...(call.originalArguments && { originalArguments: kept(call.originalArguments) }),
      place: this.#secrets.mask(call.place),
    };
  }

  #flush(): void {
    if (this.#unwritten.length === 0) return;
    const entries = this.#unwritten.map(({ call, ending, finishedAt }): JournalEntry => ({
      v: JOURNAL_VERSION,
      seq: ++this.#seq,
      ...this.#masked(call),
      durationMs: finishedAt - call.startedAt,
      ...describeEnding(call, ending),
    }));
    this.#unwritten = [];
    this.#file.append(
      entries.map((entry) => ({
        text: JSON.stringify(entry.private ? withoutText(entry) : entry),
        mustKeep: entry.effect !== 'read' && entry.decision !== 'none' && entry.decision !== 'refused',
      })),
    );
    for (const entry of entries) this.emit('finished', entry);
  }
}

function describeEnding(
  call: StartedCall,
  ending: Ending,
): Pick<JournalEntry, 'outcome' | 'result' | 'error'> {
  if ('error' in ending) {
    // `editedByPerson` is dropped: the arguments already hold the edit, and a private call must not
    // store it in its error.
    const { editedByPerson, ...failure } = ending.error.toJSON();
    const error = shrink(failure, READ_RESULT_SIZE * 4) as JournalEntry['error'];
    return { outcome: ending.error.code === 'CANCELLED' ? 'cancelled' : 'error', error };
  }
  const result = isImage(ending.result) ? { ...ending.result, data: undefined } : ending.result;
  const isRepeatable = call.effect === 'read' && !call.hasChildren;
  return { outcome: 'ok', result: shrink(result, isRepeatable ? READ_RESULT_SIZE : VALUE_SIZE) };
}

function withoutText({ result, originalArguments, ...entry }: JournalEntry): JournalEntry {
  const kept = Object.entries(entry.arguments).filter(
    ([name, value]) => NAMING_ARGUMENT.test(name) || typeof value === 'number' || typeof value === 'boolean',
  );
  return { ...entry, arguments: Object.fromEntries(kept) };
}

/**
 * Whether this is a read by the person. The window reads all the time to draw its panels, and
 * recording that would crowd out the agents' calls.
 */
function isGlance({ agent, effect }: StartedCall): boolean {
  return agent === PERSON_NAME && effect === 'read';
}
