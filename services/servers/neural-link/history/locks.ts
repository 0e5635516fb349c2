import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';

interface Holder {
  agent: Agent;
  txId: string;
}

interface Lock {
  holder: Holder;
  target: string;
  ancestors: string[];
}

/** What open transactions have written to in one app. A lock covers a component's ancestors and descendants. */
export class Locks {
  readonly #held = new Set<Lock>();
  readonly #findAncestors: (target: string) => Promise<string[]>;

  constructor(findAncestors: (target: string) => Promise<string[]>) {
    this.#findAncestors = findAncestors;
  }

  /**
   * Throws if another agent holds the target, and otherwise locks it for the agent's transaction, if one
   * is given. Returns a way to give back a lock that was taken for a write that then failed.
   */
  async claim(agent: Agent, target: string | undefined, transaction?: Holder): Promise<() => void> {
    const nothing = (): void => undefined;
    if (target === undefined || (!transaction && this.#held.size === 0)) return nothing;

    // A store, a class or a missing component has none.
    const ancestors = await this.#findAncestors(target).catch((): string[] => []);
    for (const lock of agent.isPerson ? [] : this.#held) {
      const overlaps =
        lock.target === target || ancestors.includes(lock.target) || lock.ancestors.includes(target);
      if (overlaps && lock.holder.agent !== agent) throw conflict(target, lock);
    }
    if (!transaction) return nothing;
    const lock = { holder: transaction, target, ancestors };
    this.#held.add(lock);
    return () => void this.#held.delete(lock);
  }

  release(transaction: Holder): void {
    for (const lock of this.#held) if (lock.holder === transaction) this.#held.delete(lock);
  }
}

function conflict(target: string, { holder, target: locked }: Lock): ToolError {
  return new ToolError(
    'CONFLICT',
    `Write denied for ${target}: conflict (held by ${holder.agent.name}, whose transaction ${holder.txId} is open on ${locked}).`,
    'Nothing was written. The lock ends when that transaction does; work elsewhere, or try again later.',
  );
}
