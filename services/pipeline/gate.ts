import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Effect } from '../catalog/spec.ts';
import type { StartedCall } from '../journal/entry.ts';
import type { Approvals } from './approvals.ts';
import type { Call, Preview } from './call.ts';
import type { Policy } from './policy.ts';
import { ToolError } from './tool-error.ts';

export interface Passage {
  effect: Effect;
  call: Call;
  /** Gets the decision, and the arguments as the person edited them. */
  record: StartedCall;
  preview: () => Preview | undefined | Promise<Preview | undefined>;
  onHeld: (approvalId: string) => void;
}

/** Lets a call pass by policy or by the person's approval, and otherwise throws. */
export class Gate {
  readonly #policy: Policy;
  readonly #approvals: Approvals;

  constructor(policy: Policy, approvals: Approvals) {
    this.#policy = policy;
    this.#approvals = approvals;
  }

  async pass(passage: Passage): Promise<void> {
    const { effect, call, record } = passage;
    const verdict = call.agent.isPerson ? 'allow' : this.#policy.decide(effect);
    if (verdict === 'allow') {
      if (record.decision === 'none') record.decision = 'allowed';
      return;
    }

    record.decision = 'refused';
    if (verdict === 'deny') {
      throw new ToolError(
        'DENIED',
        `${record.tool} was refused: the policy denies calls with the effect "${effect}".`,
        'Only the person who runs Sightline can change that.',
      );
    }
    if (!this.#approvals.attended) {
      throw new ToolError(
        'APPROVAL_REQUIRED',
        `${record.tool} needs approval, and nobody is there to ask. Start Sightline with --allow ${effect} to let such calls through.`,
        `Ask the person to open the Sightline window, or to restart it with --allow ${effect}.`,
      );
    }
    record.decision = 'none';
    await this.#askPerson(passage);
  }

  async #askPerson({ effect, call, record, preview, onHeld }: Passage): Promise<void> {
    let shown = await preview();
    for (let targetChanged = false; ; targetChanged = true) {
      const id = randomUUID();
      const { agent, tool, arguments: args, place } = record;
      const asked = this.#approvals.ask(
        { id, callId: call.id, agent, tool, effect, arguments: args, place, preview: shown, targetChanged },
        { cancelled: call.signal, gone: call.place?.gone },
      );
      onHeld(id);
      call.progress({ progress: 0, message: 'Waiting for the person to approve.' });
      record.decision = 'lapsed';
      const decision = await asked;

      record.decision = decision.approved ? 'approved' : 'denied';
      if (!decision.approved) throw denial(tool, decision.reason?.trim());

      // What the person saw must be what happens, so a target that moved meanwhile is shown again.
      const isUnchanged = isDeepStrictEqual(await preview(), shown);
      const editable = shown && 'editableArgument' in shown ? shown.editableArgument : undefined;
      if (editable && decision.edited !== undefined && decision.edited !== args[editable]) {
        record.arguments = { ...args, [editable]: decision.edited };
        record.editedArgument = editable;
      }
      if (isUnchanged) return;
      shown = await preview();
    }
  }
}

function denial(tool: string, reason: string | undefined): ToolError {
  return new ToolError(
    'DENIED',
    `The person denied ${tool}${reason ? `: ${reason}` : ', and gave no reason.'}`,
    'It was not carried out. Do not repeat it unchanged.',
  );
}
