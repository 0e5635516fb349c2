import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { ToolError } from '../../base/tool-error.ts';
import type { Effect } from '../catalog/spec.ts';
import type { StartedCall } from '../journal/entry.ts';
import { fingerprintOf, type Objections } from '../policy/objections.ts';
import type { Policy } from '../policy/policy.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { type Approval, type Approvals, type Decision, editableArgumentOf, type Span } from './approvals.ts';
import type { Call, Preview } from './call.ts';
import { checkEdit, Edits } from './edits.ts';

/** A paused agent may still call these tools, to find out its status. */
const OPEN_WHILE_PAUSED = ['healthcheck', 'wait_for_approval'];

const MAX_DRAFTS = 100;

export interface GateRequest {
  effect: Effect;
  call: Call;
  /** The gate writes its decision into this record, along with the arguments as the person edited them. */
  record: StartedCall;
  /** The script that makes this call. */
  parent?: StartedCall;
  preview: () => Preview | undefined | Promise<Preview | undefined>;
  onHeld: (approvalId: string) => void;
}

/** A call as it was shown to the person. A call whose target changes is shown again. */
interface Question {
  fingerprint: string;
  shown?: Preview;
  targetChanged: boolean;
}

/** Lets a call pass by policy or by the person's approval, and otherwise throws. */
export class Gate {
  readonly edits = new Edits();
  readonly #policy: Policy;
  readonly #approvals: Approvals;
  readonly #secrets: Secrets;
  readonly #objections: Objections;
  readonly #approvedScripts = new WeakSet<StartedCall>();
  /** The fingerprint of each waiting request, by its id. */
  readonly #waiting = new Map<string, string>();
  /** The person's unused edits by fingerprint, which come back when the same call is shown again. */
  readonly #drafts = new LRUCache<string, string>({ max: MAX_DRAFTS });

  constructor(policy: Policy, approvals: Approvals, secrets: Secrets, objections: Objections) {
    this.#policy = policy;
    this.#approvals = approvals;
    this.#secrets = secrets;
    this.#objections = objections;
  }

  async pass(request: GateRequest): Promise<void> {
    const { effect, record, parent } = request;
    if (parent) this.edits.noteParent(record, parent);
    if (this.#passesUnasked(request)) return;
    if (this.#approvals.attended) return this.#askPerson(request);

    record.decision = 'refused';
    throw new ToolError(
      'APPROVAL_REQUIRED',
      `${record.tool} needs approval, and nobody is there to ask. Start Sightline with --allow ${effect} to let such calls through.`,
      `Ask the person to open the Sightline window, or to restart it with --allow ${effect}.`,
    );
  }

  #passesUnasked(request: GateRequest): boolean {
    const { record, parent } = request;
    const verdict = this.#verdictOn(request);
    if (verdict === 'allow') {
      if (record.decision === 'none') record.decision = 'allowed';
      return true;
    }
    const isGranted = verdict === 'granted' || (parent && this.#approvedScripts.has(parent));
    if (!isGranted || this.#objections.has(fingerprintOfCall(request))) return false;
    record.decision = 'granted';
    return true;
  }

  #verdictOn({ effect, call: { agent, place }, record }: GateRequest): 'allow' | 'granted' | 'ask' {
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

  async #askPerson(request: GateRequest): Promise<void> {
    const { call, record, preview } = request;
    const fingerprint = fingerprintOfCall(request);
    let shown = await preview();
    // The person may have paused the agent or given it a grant while the preview was made.
    if (this.#passesUnasked(request)) return;

    for (let targetChanged = false; ; targetChanged = true) {
      const question = { fingerprint, shown, targetChanged };
      const decision = await this.#ask(request, question);
      record.decision = decision.approved ? 'approved' : 'denied';
      if (!decision.approved) {
        this.#drafts.delete(fingerprint);
        this.#objections.add(fingerprint);
        throw denial(record.tool, decision.reason?.trim());
      }

      // The call must do what the person saw. If its target changed during the wait, the person is
      // asked again.
      const now = await preview();
      // A pause, a new denial or a disconnection during the wait outweighs the approval.
      call.signal.throwIfAborted();
      this.#verdictOn(request);
      if (isDeepStrictEqual(now, shown)) {
        this.#goAhead(request, question, decision);
        return;
      }
      this.#objections.add(fingerprint);
      shown = now;
    }
  }

  async #ask(request: GateRequest, { fingerprint, shown, targetChanged }: Question): Promise<Decision> {
    const preview = shown && { ...shown };
    delete preview?.digest;
    const { effect, call, record, parent, onHeld } = request;
    const { agent, tool, place } = record;
    const id = randomUUID();
    const masked = await this.#secrets.maskInSlices({
      arguments: this.#secrets.withoutTypedText(record),
      steps: parent?.arguments.steps ? this.#secrets.withoutTypedText(parent) : undefined,
      // Code and text are shown as they will be used: a mask there could hide what is being approved.
      preview: preview?.kind === 'values' ? preview : undefined,
    });
    const asked = this.#approvals.ask(
      {
        ...{ id, callId: call.id, agent, tool, effect, place, targetChanged },
        arguments: masked.arguments,
        preview: masked.preview ?? preview,
        script: parent && { callId: parent.id, arguments: masked.steps ?? parent.arguments },
        draft: editableArgumentOf(preview) && this.#drafts.get(fingerprint),
        contested: this.#objections.has(fingerprint),
      },
      {
        cancelled: call.signal,
        gone: call.place?.gone,
        checkEdit: (argument, text) => checkEdit(record, argument, text),
        onDraft: (text) => {
          this.#drafts.set(fingerprint, text);
          // A restart loses the draft, and a grant must not then run the agent's own version.
          if (text !== undefined) this.#objections.add(fingerprint);
        },
      },
    );
    record.decision = 'lapsed';
    onHeld(id);
    call.progress({ progress: 0, message: 'Waiting for the person to approve.' });
    this.#waiting.set(id, fingerprint);
    return asked.finally(() => this.#waiting.delete(id));
  }

  /** Applies the person's edit and grant. This happens only once the call is certain to run. */
  #goAhead(request: GateRequest, { fingerprint, shown }: Question, { edited, span }: Approval): void {
    const { record } = request;
    const argument = editableArgumentOf(shown);
    const isEdited = argument !== undefined && edited !== undefined && edited !== record.arguments[argument];
    this.#drafts.delete(fingerprint);
    // An edit counts as an objection to the agent's own version of the call.
    if (isEdited) this.#objections.add(fingerprint);
    else this.#objections.withdraw(fingerprint);
    this.#grant(request, span);
    if (isEdited) this.edits.apply(record, argument, edited);
  }

  #grant({ effect, record, parent }: GateRequest, span: Span = 'once'): void {
    if (span === 'connection' || span === 'always') {
      this.#policy.grant({ agent: record.agent, tool: record.tool, effect, app: record.place?.app }, span);
    } else if (span === 'script' && parent) {
      this.#approvedScripts.add(parent);
      for (const { id, script, draft } of this.#approvals.list()) {
        const isContested = draft !== undefined || this.#objections.has(this.#waiting.get(id) ?? '');
        if (script?.callId === parent.id && !isContested) this.#approvals.decide(id, { approved: true });
      }
    }
  }
}

/**
 * A second copy of a client gets the fingerprints of the first, so that connecting again does not
 * escape an objection.
 */
function fingerprintOfCall({ effect, call: { agent, place }, record }: GateRequest): string {
  const asked = { agent: agent.copyOf ?? agent.name, tool: record.tool, effect, app: place?.app };
  return fingerprintOf(asked, record.arguments);
}

function denial(tool: string, reason: string | undefined): ToolError {
  return new ToolError(
    'DENIED',
    `The person denied ${tool}${reason ? `: ${reason}` : ', and gave no reason.'}`,
    'It was not carried out. Do not repeat it unchanged.',
  );
}
