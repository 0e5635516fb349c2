import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../agents/agent.ts';
import { type InTabs, ownerName, owns } from '../agents/ownership.ts';
import type { StartedCall } from '../journal/entry.ts';

/**
 * The error with which a call fails or aborts when its agent may not use, or may no longer use, one
 * of its tabs.
 */
export class TabRefusal extends ToolError {}

/** The tabs that one running call uses. A script uses all those that its calls have used. */
export class TabClaim {
  readonly #agent: Agent;
  readonly #record: StartedCall;
  readonly #parent?: TabClaim;
  /** For each target, whether the call acts on it and does not only read it. */
  readonly #targets = new Map<InTabs, boolean>();
  readonly #stopped = new AbortController();
  /** Whether the call has passed the gate, so that it may have done something. */
  hasBegun = false;

  constructor(agent: Agent, record: StartedCall, parent?: TabClaim) {
    this.#agent = agent;
    this.#record = record;
    this.#parent = parent;
  }

  get signal(): AbortSignal {
    return this.#stopped.signal;
  }

  /** Throws unless the agent may use the target for this call. */
  add(target: InTabs, acts = this.#record.effect !== 'read'): void {
    const refusal = this.#refusalOf(target, acts);
    if (refusal) throw refusal;
    if (target.tabs.length === 0) return;
    this.#targets.set(target, acts || (this.#targets.get(target) ?? false));
    this.markJournal();
    this.#parent?.add(target, acts);
  }

  /** Marks the call's journal entry as `inTab`, which hides its details from other agents. */
  markJournal(): void {
    this.#record.inTab = true;
    this.#parent?.markJournal();
  }

  /** Stops the call if its agent has lost one of its tabs. */
  review(): void {
    for (const [target, acts] of this.#targets) {
      const refusal = this.#refusalOf(target, acts);
      if (refusal) this.#stopped.abort(refusal);
    }
  }

  /**
   * Settles with the work, or rejects as soon as the call is stopped, so that nothing read after
   * that reaches the agent.
   */
  async race<Value>(work: Promise<Value>): Promise<Value> {
    const { signal } = this;
    const stopped = new Promise<never>((_, reject) => {
      const stop = (): void => {
        // A script is not cut off here. It stops at once by itself, with an error that says what it had done.
        if (!this.#record.hasChildren) reject(ToolError.from(signal.reason));
      };
      signal.addEventListener('abort', stop, { once: true });
    });
    const value = await Promise.race([work, stopped]);
    signal.throwIfAborted();
    return value;
  }

  #refusalOf({ tabs }: InTabs, acts: boolean): TabRefusal | undefined {
    if (this.#agent.isPerson) return undefined;
    const foreign = tabs.find((tab) => !owns(this.#agent, tab));
    const takenOver = acts ? tabs.find((tab) => tab.takenOver) : undefined;
    if (!foreign && !takenOver) return undefined;

    if (this.#record.decision === 'none') this.#record.decision = 'refused';
    const stopped = acts ? 'was stopped, and may have been carried out in part' : 'was stopped';
    const outcome = `${this.#record.tool} ${this.hasBegun ? stopped : 'was not carried out'}`;
    return foreign
      ? new TabRefusal(
          'FORBIDDEN',
          `The page ${foreign.pageId} belongs to ${ownerName(foreign)}, so ${outcome}.`,
          'Only the person can hand it to you. Open a page of your own with open_page, or name one that list_pages or get_worker_topology lists.',
        )
      : new TabRefusal(
          'PAUSED',
          `The person has taken over this page, so ${outcome}.`,
          'You can still read it. Act on it again once they hand it back.',
        );
  }
}
