import { randomBytes } from 'node:crypto';
import pTimeout from 'p-timeout';
import type { Logger } from 'pino';
import { isRecord, isTooDeep } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../agents/agent.ts';
import type { Agents } from '../agents/agents.ts';
import { effectOf, possibleEffects } from '../catalog/effects.ts';
import { findTool, type ListedTool, resolveToolSet, type ToolSet } from '../catalog/tool-sets.ts';
import { validateArguments } from '../catalog/validation.ts';
import type { StartedCall } from '../journal/entry.ts';
import type { Journal } from '../journal/journal.ts';
import type { Policy } from '../policy/policy.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Settings } from '../settings/settings.ts';
import type { AnyToolServer, Call, Caller, Destination, Progress } from './call.ts';
import { Dispatch } from './dispatch.ts';
import { escalation } from './escalation.ts';
import { Execution } from './execution.ts';
import type { Gate, GateRequest } from './gate.ts';
import { HeldCalls } from './held-calls.ts';
import { TabClaim } from './tab-claims.ts';

export interface CallRequest {
  tool: ListedTool;
  args: unknown;
  caller: Caller;
  /** A model gets a bounded reply; a program gets the whole value. */
  audience: 'model' | 'program';
  /**
   * Set for a caller that cannot handle a pending reply. The call then waits for as long as its
   * approval takes.
   */
  patient?: boolean;
  signal?: AbortSignal;
  onProgress?: (update: Progress) => void;
}

export interface Reply {
  /** The result, or a PendingReply. */
  value: unknown;
  callId: string;
  maxTokens: number;
  /** Whether making the call again, to read more of its result, does no harm. */
  repeatable: boolean;
}

interface Parts {
  settings: Settings;
  agents: Agents;
  gate: Gate;
  policy: Policy;
  secrets: Secrets;
  journal: Journal;
  log: Logger;
}

/** These servers write to apps, so the masks in their arguments are turned back into real values first. */
const APP_SERVERS = ['neural-link', 'browser'];

const CLOSE_WAIT_MS = 1000;

interface Parent {
  record: StartedCall;
  claim: TabClaim;
  onHeld: (approvalId: string) => void;
}

/**
 * Every call passes through here, whichever transport it came by. The pipeline validates it, checks
 * who owns its tab, takes it through the gate, runs it, masks secrets in its result and writes it
 * to the journal.
 */
export class Pipeline {
  readonly #parts: Parts;
  readonly #dispatch = new Dispatch();
  readonly #held = new HeldCalls();
  readonly #running = new Map<Execution, Agent>();
  readonly #claims = new Set<TabClaim>();
  readonly #idPrefix = randomBytes(3).toString('hex');
  #callCount = 0;
  /** News for a model that goes out with its next reply, whichever tool that is from. */
  noticeFor?: (agent: Agent, set: ToolSet) => string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.agents.on('disconnected', (gone) => {
      for (const [execution, agent] of this.#running) {
        if (agent === gone) execution.cancel('its agent disconnected');
      }
    });
  }

  add(server: AnyToolServer): void {
    this.#dispatch.add(server);
  }

  /** Rejects with a ToolError, and nothing else. */
  call(request: CallRequest): Promise<Reply> {
    return this.#call(request);
  }

  /** Stops the running and waiting calls whose agent has lost their tab. */
  reviewTabs(): void {
    // A script's calls are stopped before the script itself, so that each reports the lost tab as its cause.
    for (const claim of [...this.#claims].reverse()) claim.review();
  }

  async waitForApproval(approvalId: string, { id, agent, signal }: Call): Promise<unknown> {
    const held = this.#held.findByApproval(agent, approvalId);
    const waiter = [...this.#running.keys()].find(({ record }) => record.id === id)?.record;
    try {
      return await held.wait(this.#parts.settings.current.approvalHoldMs, signal);
    } finally {
      // The journal entry of `wait_for_approval` repeats the held call's outcome, so it needs the
      // same privacy flags.
      if (waiter) waiter.private ||= held.record.private;
      if (waiter) waiter.inTab ||= held.record.inTab;
    }
  }

  /** Cancels what still runs, and gives it a moment to reach the journal. */
  async close(): Promise<void> {
    for (const execution of this.#running.keys()) execution.cancel('Sightline is stopping');
    const ended = Promise.allSettled([...this.#running.keys()].map(({ result }) => result));
    await pTimeout(ended, { milliseconds: CLOSE_WAIT_MS, message: false });
  }

  async #call(given: CallRequest, parent?: Parent): Promise<Reply> {
    const { agent, project } = given.caller;
    const request = { ...given, caller: { agent, project: agent.projectFor(project) } };
    const { caller, audience, patient, signal } = request;
    const { approvalHoldMs, maxTokens: defaultMaxTokens } = this.#parts.settings.current;
    const [tool] = request.tool;
    const record = this.#newRecord(request, parent);
    caller.agent.noteCall(tool.name);
    caller.agent.project = caller.project;

    let maxTokens = Infinity;
    let destination: Destination;
    try {
      const valid = validateArguments(tool, request.args);
      record.arguments = valid.args;
      record.effect = effectOf(tool, valid.args);
      destination = this.#dispatch.locate(request.tool, valid.args, caller);
      const writesToApp = record.effect !== 'read' && APP_SERVERS.includes(tool.server);
      // A read goes through this `await` too, so that it cannot overtake a write that was sent just
      // before it.
      record.arguments = await (writesToApp
        ? this.#parts.secrets.restore({ arguments: valid.args, place: destination.place })
        : valid.args);
      if (audience === 'model') maxTokens = valid.maxTokens ?? defaultMaxTokens;
    } catch (error) {
      throw this.#fail(record, error);
    }

    const { place } = destination;
    const identity = { ...caller, tool, args: record.arguments, target: place?.pageId ?? place?.sessionId };
    const execution =
      (parent ? undefined : this.#held.findUndelivered(identity)) ??
      new Execution(record, (started) =>
        this.#execute(request, started, {
          ...destination,
          maxTokens,
          parent,
          origin: given.caller,
          onHeld: parent?.onHeld ?? ((approvalId) => this.#held.add(started, identity, approvalId)),
        }),
      );
    const value = await execution.wait(patient ? Infinity : approvalHoldMs, signal);
    const { id: callId, effect, hasChildren } = execution.record;
    return { value, callId, maxTokens, repeatable: effect === 'read' && !hasChildren };
  }

  async #execute(
    { tool, caller, audience, onProgress }: CallRequest,
    execution: Execution,
    {
      place,
      target,
      tellsOfTabs,
      maxTokens,
      parent,
      origin,
      onHeld,
    }: Destination & Pick<GateRequest, 'onHeld'> & { maxTokens: number; parent?: Parent; origin: Caller },
  ): Promise<unknown> {
    const { gate, policy, secrets, journal } = this.#parts;
    const { record } = execution;
    const { agent } = caller;
    const claim = new TabClaim(agent, record, parent?.claim);
    const pass = async (step: Pick<GateRequest, 'effect' | 'preview'>, app?: string): Promise<void> => {
      // While this step is at the gate, the record names the step's app, which decides the rules
      // and grants that apply.
      const own = record.place;
      const asked = app === undefined ? call : { ...call, place: { ...place, app } };
      if (app !== undefined) record.place = { ...own, app };
      await gate.pass({ ...step, call: asked, record, parent: parent?.record, onHeld });
      record.place = own;
      call.signal.throwIfAborted();
    };

    const call: Call = {
      ...caller,
      id: record.id,
      parentId: record.parentId,
      place,
      signal: AbortSignal.any([execution.signal, claim.signal]),
      detail: audience === 'program' || record.arguments.detail === 'full' ? 'full' : 'brief',
      maxTokens,
      progress: (update) => onProgress?.(update),
      ...escalation({
        tool: tool[0],
        record,
        verdictOn: (effect, app) =>
          agent.isPerson
            ? 'allow'
            : policy.decide({ agent: agent.name, tool: record.tool, effect, app }, agent.copyOf),
        pass: (effect, preview, app) => pass({ effect, preview: () => preview }, app),
      }),
      claim: (opened) => claim.add(opened),
      invoke: async (name, args, { set = 'all', signal = call.signal } = {}) => {
        record.hasChildren = true;
        const inner = { tool: findTool(resolveToolSet(set), name), args, caller: origin, signal };
        // A script that calls a private tool becomes private, because its source and result may
        // hold the same text.
        record.private ||= inner.tool[0].private;
        return (await this.#call({ ...inner, audience: 'program', patient: true }, { record, claim, onHeld }))
          .value;
      },
    };
    try {
      if (tellsOfTabs) claim.markJournal();
      if (target) claim.add(target);
    } catch (error) {
      // `record.place` is not set yet. An agent can read its own entries, and must not learn the
      // address of another's tab.
      throw this.#fail(record, error);
    }
    if (place) {
      const { gone, ...lasting } = place;
      record.place = lasting;
    }

    this.#running.set(execution, caller.agent);
    this.#claims.add(claim);
    caller.agent.runningCalls++;
    journal.start(record);
    try {
      journal.requireRoomFor(record);
      await pass({
        effect: record.effect,
        preview: () => this.#dispatch.preview(tool, record.arguments, call),
      });
      claim.hasBegun = true;
      const unmasked = await claim.race(this.#dispatch.run(tool, record.arguments, call));
      const result = await secrets.maskInSlices(gate.edits.inResult(unmasked, record), record);
      journal.finish(record, { result });
      return journal.withProblems(result, record);
    } catch (error) {
      const wasAborted = call.signal.aborted && !(error instanceof ToolError);
      throw this.#fail(record, wasAborted ? call.signal.reason : error);
    } finally {
      this.#running.delete(execution);
      this.#claims.delete(claim);
      caller.agent.runningCalls--;
    }
  }

  #newRecord({ tool: [tool], args, caller }: CallRequest, parent?: Parent): StartedCall {
    return {
      id: `${this.#idPrefix}-${++this.#callCount}`,
      parentId: parent?.record.id,
      startedAt: Date.now(),
      agent: caller.agent.name,
      server: tool.server,
      tool: tool.name,
      private: tool.private,
      arguments: isRecord(args) && !isTooDeep(args) ? args : {},
      effect: possibleEffects(tool)[0] ?? 'read',
      decision: 'none',
    };
  }

  #fail(record: StartedCall, cause: unknown): ToolError {
    const failure = this.#parts.gate.edits.inFailure(ToolError.from(cause).toJSON(), record);
    const error = ToolError.fromJSON(this.#parts.secrets.maskFailure(failure, record));
    if (error.code === 'INTERNAL') this.#parts.log.error({ err: cause, tool: record.tool }, 'A tool failed');
    this.#parts.journal.finish(record, { error });
    return error;
  }
}
