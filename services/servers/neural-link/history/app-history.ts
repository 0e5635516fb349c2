import type { Change, Side } from '../../../apps/undo/change.ts';
import { head } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import type { HistoryTool } from '../driver.ts';
import type { Entry, Ledger, Step } from './ledger.ts';

type Reply<Tool extends HistoryTool> = Result<'neural-link', Tool>;

const MAX_NAME_LENGTH = 100;
const MAX_LABELS = 20;

interface Desk {
  open?: { step: Step; timer: NodeJS.Timeout };
  /** Why the last transaction ended, if the agent did not end it. */
  lapse?: string;
  /** This holds only what the agent undid itself, because it may not redo what the person took back. */
  redo: Step[];
}

/** Each agent's undo stack and transaction in one app, with the results that Neo.mjs gives. */
export class AppHistory {
  readonly ledger: Ledger;
  readonly #settings: Settings;
  readonly #desks = new WeakMap<Agent, Desk>();
  readonly #openSteps = new Set<Step>();
  #stepCount = 0;

  constructor(ledger: Ledger, settings: Settings) {
    this.ledger = ledger;
    this.#settings = settings;
  }

  /** Runs a write under the locks, and enters what it records. */
  async write<Value>(
    { agent, id: callId, signal }: Call,
    target: string | undefined,
    work: (record: (change: Change) => void) => Value | Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const desk = this.#deskOf(agent);
    const transaction = desk.open?.step;
    if (transaction && this.ledger.isFull(transaction)) {
      throw new ToolError(
        'TOO_LARGE',
        `${transaction.txId} holds as much as can be undone.`,
        'Commit it, and begin another.',
      );
    }
    desk.open?.timer.refresh();
    const unlock = await this.ledger.locks.claim(agent, target, transaction);
    // The transaction may have ended while the lock was sought.
    if (desk.open?.step !== transaction) unlock();
    const step = transaction ?? { txId: `tx:${++this.#stepCount}`, agent };
    try {
      return await work((change) => {
        desk.redo = [];
        this.ledger.add({ callId, step, target, change }, (other) => this.#openSteps.has(other));
      });
    } catch (error) {
      unlock();
      throw error;
    }
  }

  /** The entries that an undo or redo would move, for a preview or to move them. */
  next(agent: Agent, to: Side, txId?: string): Entry[] {
    const { redo } = this.#deskOf(agent);
    const steps = to === 'before' ? this.#undoStack(agent) : redo;
    const from = to === 'before' ? 'after' : 'before';
    const step = steps.findLast(
      (one) => (txId ?? one.txId) === one.txId && this.ledger.entriesOf(one, from).length > 0,
    );
    return step ? this.ledger.entriesOf(step, from) : [];
  }

  openEntries(agent: Agent): Entry[] {
    const { open } = this.#deskOf(agent);
    return open ? this.ledger.entriesOf(open.step, 'after') : [];
  }

  async undo(agent: Agent, txId?: string): Promise<Reply<'undo'>> {
    const { step, count, reason, hint } = await this.#move(agent, 'before', txId);
    if (!step || reason) return { undone: false, txId: step?.txId, reason, hint };
    this.#deskOf(agent).redo.push(step);
    return { undone: true, txId: step.txId, reverted: count };
  }

  async redo(agent: Agent): Promise<Reply<'redo'>> {
    const { step, count, reason, hint } = await this.#move(agent, 'after');
    if (!step || reason) return { redone: false, txId: step?.txId, reason, hint };
    this.dropRedo(step);
    return { redone: true, txId: step.txId, reapplied: count };
  }

  dropRedo(step: Step): void {
    const desk = this.#deskOf(step.agent);
    desk.redo = desk.redo.filter((other) => other !== step);
  }

  begin(agent: Agent, name = ''): Reply<'begin_transaction'> {
    const desk = this.#deskOf(agent);
    if (desk.open) return { opened: false, reason: 'transaction-already-open', txId: desk.open.step.txId };
    const step = { txId: `batch:${head(name.trim(), MAX_NAME_LENGTH) || ++this.#stepCount}`, agent };
    const { transactionTimeoutMs } = this.#settings.current;
    const timer = setTimeout(
      () => this.lapse(agent, `it was idle for ${transactionTimeoutMs} ms`),
      transactionTimeoutMs,
    );
    desk.open = { step, timer: timer.unref() };
    desk.lapse = undefined;
    this.#openSteps.add(step);
    return { opened: true, txId: step.txId };
  }

  commit(agent: Agent): Reply<'commit_transaction'> {
    const step = this.#close(agent);
    if (!step) return { committed: false, reason: 'no-open-transaction', note: this.#deskOf(agent).lapse };
    return { committed: true, txId: step.txId, ops: this.ledger.entriesOf(step, 'after').length };
  }

  async abort(agent: Agent): Promise<Reply<'abort_transaction'>> {
    const { open, lapse } = this.#deskOf(agent);
    if (!open) return { aborted: false, reason: 'no-open-transaction', note: lapse };
    const { undone, skipped } = await this.ledger.undoEach(this.openEntries(agent));
    this.#close(agent);
    return {
      aborted: true,
      txId: open.step.txId,
      reverted: undone,
      ...(skipped.length > 0 && { notReverted: skipped }),
    };
  }

  /** Frees the locks of an agent that is not coming back. Its changes stay, as one step. */
  lapse(agent: Agent, cause: string): void {
    const step = this.#close(agent);
    if (step)
      this.#deskOf(agent).lapse =
        `${step.txId} ended because ${cause}. Its changes were kept; undo takes them back.`;
  }

  /** Takes over the changes of an ended session that are in force in this one. */
  inherit(ended: AppHistory): void {
    const entries = ended.ledger.take(({ change }) => change.lasting?.runsIn(this.ledger.session) ?? false);
    this.ledger.append(entries);
    // Their ids must not be given out again.
    if (entries.length > 0) this.#stepCount = Math.max(this.#stepCount, ended.#stepCount);
  }

  end(): void {
    for (const { agent } of this.#openSteps) this.#close(agent);
  }

  list(agent: Agent): Reply<'list_transactions'> {
    const { open, redo } = this.#deskOf(agent);
    const byStep = new Map<Step, Entry[]>(this.ledger.entries.map(({ step }) => [step, []]));
    for (const entry of this.ledger.entries) byStep.get(entry.step)?.push(entry);
    const summarize = (step: Step, status: string, side: Side) => {
      const labels = (byStep.get(step) ?? []).flatMap((entry) =>
        entry.side === side ? entry.change.label : [],
      );
      const more = labels.length > MAX_LABELS ? [`… ${labels.length - MAX_LABELS} more`] : [];
      return {
        txId: step.txId,
        status,
        opCount: labels.length,
        labels: [...labels.slice(0, MAX_LABELS), ...more],
      };
    };
    return {
      committed: this.#undoStack(agent).map((step) => summarize(step, 'committed', 'after')),
      redo: redo.map((step) => summarize(step, 'undone', 'before')).filter(({ opCount }) => opCount > 0),
      open: open && summarize(open.step, 'open', 'after'),
    };
  }

  async #move(
    agent: Agent,
    to: Side,
    txId?: string,
  ): Promise<{ step?: Step; count?: number; reason?: string; hint?: string }> {
    const verb = to === 'before' ? 'undo' : 'redo';
    if (this.#deskOf(agent).open) return { reason: 'transaction-open: commit or abort it first' };
    const entries = this.next(agent, to, txId);
    const step = entries[0]?.step;
    if (!step) return { reason: `nothing-to-${verb}` };
    try {
      await this.ledger.move(entries, to, agent);
      return { step, count: entries.length };
    } catch (error) {
      const isRefusal =
        error instanceof ToolError && (error.code === 'CONFLICT' || error.code === 'NOT_FOUND');
      if (!isRefusal) throw error;
      return { step, reason: `${verb}-denied: ${error.message}`, hint: error.hint };
    }
  }

  #undoStack(agent: Agent): Step[] {
    const applied = this.ledger.entries.filter(({ step, side }) => step.agent === agent && side === 'after');
    return [...new Set(applied.map(({ step }) => step))].filter((step) => !this.#openSteps.has(step));
  }

  #close(agent: Agent): Step | undefined {
    const desk = this.#deskOf(agent);
    if (!desk.open) return undefined;
    const { step, timer } = desk.open;
    desk.open = undefined;
    clearTimeout(timer);
    this.#openSteps.delete(step);
    this.ledger.locks.release(step);
    return step;
  }

  #deskOf(agent: Agent): Desk {
    const desk = this.#desks.get(agent) ?? { redo: [] };
    this.#desks.set(agent, desk);
    return desk;
  }
}
