import { isDeepStrictEqual } from 'node:util';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../agents/agent.ts';
import type { ToolSpec } from '../catalog/spec.ts';
import type { Execution } from './execution.ts';

/** How long, and for how many calls, a finished result can still be collected. */
const KEEP_MS = 10 * 60_000;
const KEEP_COUNT = 200;

/** What makes a call a retry of another. */
export interface CallIdentity {
  agent: Agent;
  project: string;
  tool: ToolSpec;
  args: Record<string, unknown>;
  /** The page or session that the call resolved to. The same arguments may resolve to another one later. */
  target?: string;
}

interface Held extends CallIdentity {
  approvalIds: Set<string>;
  finishedAt?: number;
}

/** Keeps the executions that have needed approval, so that a retry or `wait_for_approval` can find them. */
export class HeldCalls {
  readonly #held = new Map<Execution, Held>();

  add(execution: Execution, identity: CallIdentity, approvalId: string): void {
    this.#forgetOld();
    let held = this.#held.get(execution);
    if (!held) {
      const added: Held = (held = { ...identity, approvalIds: new Set() });
      const finish = (): void => void (added.finishedAt = Date.now());
      execution.result.then(finish, finish);
      this.#held.set(execution, added);
    }
    held.approvalIds.add(approvalId);
    execution.markHeld(approvalId);
  }

  /**
   * The same call made earlier, whose outcome its agent has not yet heard. A call that a pause or a rule
   * refused is left out, since the pause or the rule may have ended by now.
   */
  findUndelivered({ agent, project, tool, args, target }: CallIdentity): Execution | undefined {
    for (const [execution, held] of this.#held) {
      const isSameCall =
        held.tool === tool && held.agent === agent && held.project === project && held.target === target;
      const isOwed = !execution.delivered && execution.record.decision !== 'refused' && !isStale(held);
      if (isSameCall && isOwed && isDeepStrictEqual(held.args, args)) {
        return execution;
      }
    }
    return undefined;
  }

  findByApproval(agent: Agent, approvalId: string): Execution {
    for (const [execution, held] of this.#held) {
      if (held.agent === agent && held.approvalIds.has(approvalId)) return execution;
    }
    throw new ToolError(
      'NOT_FOUND',
      `You have no approval "${approvalId}". Outcomes are kept for ten minutes, and not across a restart.`,
      'get_activity shows how the call ended.',
    );
  }

  #forgetOld(): void {
    for (const [execution, held] of this.#held) {
      const isSurplus = held.finishedAt !== undefined && this.#held.size > KEEP_COUNT;
      if (isSurplus || isStale(held)) this.#held.delete(execution);
    }
  }
}

function isStale({ finishedAt }: Held): boolean {
  return finishedAt !== undefined && Date.now() - finishedAt > KEEP_MS;
}
