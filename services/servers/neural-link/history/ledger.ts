import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Change, Side, Spot } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import { requireLastWriter, spotsOf } from './last-writer.ts';
import { Locks } from './locks.ts';
import { UndoLock } from './undo-lock.ts';

const MAX_ENTRIES = 5000;
const MAX_BYTES = 32 * 1024 * 1024;

/** Counted across ledgers, since a patch's entry moves to the ledger of the next session. */
let entryCount = 0;

/** What one `undo` takes back: a single write, or the writes of a transaction. */
export interface Step {
  txId: string;
  agent: Agent;
}

export interface Entry {
  callId: string;
  step: Step;
  target?: string;
  change: Change;
  spots: Spot[];
  /** Rises with each write. An undo or a redo does not change it. */
  order: number;
  side: Side;
  bytes: number;
}

export interface Skipped {
  label: string;
  reason: string;
}

/** The changes that were made to one app, oldest first, and the means to move them between their sides. */
export class Ledger {
  readonly session: AppSession;
  readonly entries: Entry[] = [];
  readonly undoLock = new UndoLock();
  readonly locks: Locks;
  readonly #onChange: () => void;
  #bytes = 0;

  constructor(session: AppSession, findAncestors: (id: string) => Promise<string[]>, onChange: () => void) {
    this.session = session;
    this.locks = new Locks(findAncestors);
    this.#onChange = onChange;
  }

  add(entry: Omit<Entry, 'spots' | 'order' | 'side' | 'bytes'>, isOpen: (step: Step) => boolean): void {
    const bytes = JSON.stringify(entry.change.values).length + (entry.change.bytes ?? 0);
    const spots = spotsOf(entry.change, entry.target);
    this.entries.push({ ...entry, spots, order: ++entryCount, side: 'after', bytes });
    this.#bytes += bytes;
    while (this.entries.length > MAX_ENTRIES || this.#bytes > MAX_BYTES) {
      const oldest = this.entries.find(({ step }) => step !== entry.step && !isOpen(step));
      if (!oldest) break;
      this.take(({ step }) => step === oldest.step);
    }
    this.#onChange();
  }

  /** Takes entries out, for the ledger of a later session or for good. */
  take(isTaken: (entry: Entry) => boolean): Entry[] {
    const taken: Entry[] = [];
    for (const entry of this.entries.splice(0)) (isTaken(entry) ? taken : this.entries).push(entry);
    for (const { bytes } of taken) this.#bytes -= bytes;
    return taken;
  }

  append(entries: Entry[]): void {
    this.entries.push(...entries);
    for (const { bytes } of entries) this.#bytes += bytes;
  }

  /** Whether one more write would let a transaction, which is never forgotten in part, outgrow the limits. */
  isFull(step: Step): boolean {
    const own = this.entriesOf(step);
    return own.length >= MAX_ENTRIES || own.reduce((sum, { bytes }) => sum + bytes, 0) >= MAX_BYTES;
  }

  entriesOf(step: Step, side?: Side): Entry[] {
    return this.entries.filter((entry) => entry.step === step && (side ?? entry.side) === entry.side);
  }

  /** Moves all of the entries, or none. */
  async move(entries: Entry[], to: Side, agent: Agent): Promise<void> {
    for (const target of new Set(entries.map((entry) => entry.target))) await this.locks.claim(agent, target);
    requireLastWriter(entries, this.entries);
    const moved: Entry[] = [];
    try {
      for (const entry of to === 'before' ? entries.toReversed() : entries) {
        await this.#moveOne(entry, to);
        moved.unshift(entry);
      }
    } catch (error) {
      for (const entry of moved) await this.#moveOne(entry, to === 'before' ? 'after' : 'before');
      throw error;
    }
  }

  /** Undoes each entry that can be, newest first, and reports the others. */
  async undoEach(entries: Entry[]): Promise<{ undone: number; skipped: Skipped[] }> {
    const skipped: Skipped[] = [];
    let fatal: ToolError | undefined;
    for (const entry of entries.toReversed()) {
      const error = fatal ?? (await this.#undoIfLast(entry).catch((cause: unknown) => ToolError.from(cause)));
      if (!error) continue;
      skipped.push({ label: entry.change.label, reason: error.message });
      // An app that does not answer would cost a time-out for every entry.
      if (error.code === 'TIMEOUT') fatal = error;
    }
    return { undone: entries.length - skipped.length, skipped };
  }

  async #undoIfLast(entry: Entry): Promise<undefined> {
    requireLastWriter([entry], this.entries);
    return this.#moveOne(entry, 'before');
  }

  async #moveOne(entry: Entry, to: Side): Promise<undefined> {
    await entry.change.restore(to, this.session.gone);
    entry.side = to;
    this.#onChange();
  }
}
