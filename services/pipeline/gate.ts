import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Effect } from '../catalog/spec.ts';
import type { StartedCall } from '../journal/entry.ts';
import type { Policy } from '../policy/policy.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Approvals, Decision } from './approvals.ts';
import type { Call, Preview } from './call.ts';
import { ToolError } from './tool-error.ts';

/** What a paused agent still needs, to learn where it stands. */
const OPEN_WHILE_PAUSED = ['healthcheck', 'wait_for_approval'];

export interface Passage {
  effect: Effect;
  call: Call;
  /** Gets the decision, and the arguments as the person edited them. */
  record: StartedCall;
  /** The script that makes this call. */
  parent?: StartedCall;
  preview: () => Preview | undefined | Promise<Preview | undefined>;
  onHeld: (approvalId: string) => void;
}

/** Lets a call pass by policy or by the person's approval, and otherwise throws. */
export class Gate {
  readonly #policy: Policy;
  readonly #approvals: Approvals;
  readonly #secrets: Secrets;
  readonly #approvedScripts = new WeakSet<StartedCall>();

  constructor(policy: Policy, approvals: Approvals, secrets: Secrets) {
    this.#policy = policy;
    this.#approvals = approvals;
    this.#secrets = secrets;
  }

  async pass(passage: Passage): Promise<void> {
    const { effect, record, parent } = passage;
    const verdict = this.#verdictOn(passage);
    if (verdict === 'allow') {
      if (record.decision === 'none') record.decision = 'allowed';
    } else if (verdict === 'granted' || (parent && this.#approvedScripts.has(parent))) {
      record.decision = 'granted';
    } else if (this.#approvals.attended) {
      await this.#askPerson(passage);
    } else {
      record.decision = 'refused';
      throw new ToolError(
        'APPROVAL_REQUIRED',
        `${record.tool} needs approval, and nobody is there to ask. Start Sightline with --allow ${effect} to let such calls through.`,
        `Ask the person to open the Sightline window, or to restart it with --allow ${effect}.`,
      );
    }
  }

  #verdictOn({ effect, call: { agent, place }, record }: Passage): 'allow' | 'granted' | 'ask' {
    if (agent.isPerson) return 'allow';
    const isPaused = agent.paused && !OPEN_WHILE_PAUSED.includes(record.tool);
    const asked = { agent: agent.name, tool: record.tool, effect, app: place?.app };
    const verdict = this.#policy.decide(asked, agent.copyOf);
    if (!isPaused && verdict !== 'deny') return verdict;

    record.decision = 'refused';
    throw isPaused
      ? new ToolError(
          'PAUSED',
          `The person has paused you, so ${record.tool} was not carried out.`,
          'Stop, and tell the person where you are. Calls work again once they resume you.',
        )
      : new ToolError(
          'DENIED',
          `${record.tool} was refused: the policy denies calls with the effect "${effect}".`,
          'Only the person who runs Sightline can change that.',
        );
  }

  async #askPerson(passage: Passage): Promise<void> {
    const { record, preview } = passage;
    let shown = await preview();
    for (let targetChanged = false; ; targetChanged = true) {
      const decision = await this.#ask(passage, shown, targetChanged);
      record.decision = decision.approved ? 'approved' : 'denied';
      if (!decision.approved) throw denial(record.tool, decision.reason?.trim());
      this.#extend(passage, decision.span);

      // What the person saw must be what happens, so a target that moved meanwhile is shown again.
      const isUnchanged = isDeepStrictEqual(await preview(), shown);
      const editable = shown && 'editableArgument' in shown ? shown.editableArgument : undefined;
      if (editable && decision.edited !== undefined && decision.edited !== record.arguments[editable]) {
        record.arguments = { ...record.arguments, [editable]: decision.edited };
        record.editedArgument = editable;
      }
      if (isUnchanged) return;
      shown = await preview();
    }
  }

  #ask(passage: Passage, whole: Preview | undefined, targetChanged: boolean): Promise<Decision> {
    const preview = whole && { ...whole };
    delete preview?.digest;
    const { effect, call, record, parent, onHeld } = passage;
    const { agent, tool, place } = record;
    const id = randomUUID();
    const asked = this.#approvals.ask(
      {
        ...{ id, callId: call.id, agent, tool, effect, place, targetChanged },
        arguments: this.#secrets.mask(record.arguments),
        // Code and text are shown as they will be used: a mask there could hide what is being approved.
        preview: preview?.kind === 'values' ? this.#secrets.mask(preview) : preview,
        script: parent && { callId: parent.id, arguments: parent.arguments },
      },
      { cancelled: call.signal, gone: call.place?.gone },
    );
    record.decision = 'lapsed';
    onHeld(id);
    call.progress({ progress: 0, message: 'Waiting for the person to approve.' });
    return asked;
  }

  #extend({ effect, record, parent }: Passage, span: (Decision & { approved: true })['span']): void {
    if (span === 'connection' || span === 'always') {
      this.#policy.grant({ agent: record.agent, tool: record.tool, effect, app: record.place?.app }, span);
    } else if (span === 'script' && parent) {
      this.#approvedScripts.add(parent);
      const siblings = this.#approvals.list().filter(({ script }) => script?.callId === parent.id);
      for (const { id } of siblings) this.#approvals.decide(id, { approved: true });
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
