import { EventEmitter } from 'node:events';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Change, Side, UndoHistory, ValueChange } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import type { NeuralLinkDependencies } from '../dependencies.ts';
import type { Driver } from '../driver.ts';
import { AppHistory } from './app-history.ts';
import { type Entry, Ledger, type Skipped } from './ledger.ts';

export type ChangeState = 'applied' | 'undone';

export interface ChangeInfo {
  callId: string;
  agent: string;
  sessionId: string;
  label: string;
  values: ValueChange[];
  state: ChangeState;
}

const STATES: Record<Side, ChangeState> = { before: 'undone', after: 'applied' };

/**
 * What agents have changed in the connected apps. It is kept here and not in the page, so that it works the
 * same on every framework and version. The public methods are the person's, whom no lock stops.
 */
export class History extends EventEmitter<{ changed: [] }> implements UndoHistory {
  readonly #apps = new Map<AppSession, AppHistory>();
  readonly #settings: Settings;
  readonly #person: Agent;
  readonly #driverOf: (session: AppSession) => Driver;

  constructor(
    { agents, bridge, settings }: NeuralLinkDependencies,
    driverOf: (session: AppSession) => Driver,
  ) {
    super();
    this.#settings = settings;
    this.#person = agents.person;
    this.#driverOf = driverOf;
    agents.on('disconnected', (agent) => {
      for (const app of this.#apps.values()) app.lapse(agent, 'you disconnected');
    });
    bridge.sessions.on('disconnected', (session) => {
      this.#apps.get(session)?.end();
      if (this.#apps.has(session)) this.#changed();
    });
  }

  of(session: AppSession): AppHistory {
    session.gone.throwIfAborted();
    this.#dropEnded();
    const app = this.#apps.get(session) ?? this.#begin(session);
    for (const [{ gone }, other] of this.#apps) if (gone.aborted) app.inherit(other);
    return app;
  }

  write<Value>(
    session: AppSession,
    call: Call,
    work: (record: (change: Change) => void) => Promise<Value>,
  ): Promise<Value> {
    const app = this.of(session);
    return app.ledger.undoLock.together(() => app.write(call, undefined, work));
  }

  list(): ChangeInfo[] {
    return [...this.#apps].flatMap(([{ id: sessionId }, { ledger }]) =>
      ledger.entries.map(({ callId, step, change: { label, values }, side }) => ({
        callId,
        agent: step.agent.name,
        sessionId,
        label,
        values,
        state: STATES[side],
      })),
    );
  }

  stateOf(callId: string): ChangeState | undefined {
    const side = this.#find(callId)?.entries[0]?.side;
    return side && STATES[side];
  }

  undoCall(callId: string): Promise<void> {
    return this.#moveCall(callId, 'before');
  }

  redoCall(callId: string): Promise<void> {
    return this.#moveCall(callId, 'after');
  }

  async undoAllBy(agentName: string): Promise<{ undone: number; skipped: Skipped[] }> {
    this.#dropEnded();
    const outcomes = await Promise.all(
      [...this.#apps.values()].map((app) =>
        app.ledger.undoLock.alone(() => {
          const own = app.ledger.entries.filter(({ step }) => step.agent.name === agentName);
          for (const { step } of own) app.dropRedo(step);
          return app.ledger.undoEach(own.filter(({ side }) => side === 'after'));
        }),
      ),
    );
    return {
      undone: outcomes.reduce((sum, { undone }) => sum + undone, 0),
      skipped: outcomes.flatMap(({ skipped }) => skipped),
    };
  }

  #begin(session: AppSession): AppHistory {
    const findAncestors = (id: string) => this.#driverOf(session).ancestorsOf(id, session);
    const ledger = new Ledger(session, findAncestors, () => {
      // A patch that reloads its page is entered after its session has ended.
      this.#apps.set(session, app);
      this.#changed();
    });
    const app = new AppHistory(ledger, this.#settings);
    this.#apps.set(session, app);
    return app;
  }

  #changed(): void {
    this.#dropEnded();
    this.emit('changed');
  }

  /** When a session ends, the history keeps only its changes that are still in force. */
  #dropEnded(): void {
    for (const [session, { ledger }] of this.#apps) {
      if (!session.gone.aborted) continue;
      ledger.take(({ change }) => !change.lasting?.holds());
      if (ledger.entries.length === 0) this.#apps.delete(session);
    }
  }

  async #moveCall(callId: string, to: Side): Promise<void> {
    const found = this.#find(callId);
    if (!found) {
      throw new ToolError(
        'NOT_FOUND',
        'This call has no change to undo or redo.',
        'A change is forgotten when a reload ends it, or after 5,000 later ones.',
      );
    }
    const { app, entries } = found;
    await app.ledger.undoLock.alone(async () => {
      const due = entries.filter(({ side }) => side !== to);
      if (due.length === 0)
        throw new ToolError('CONFLICT', `This change is already ${STATES[to]}.`, 'Nothing was written.');
      await app.ledger.move(due, to, this.#person);
      for (const { step } of due) app.dropRedo(step);
    });
  }

  #find(callId: string): { app: AppHistory; entries: Entry[] } | undefined {
    return [...this.#apps.values()]
      .map((app) => ({ app, entries: app.ledger.entries.filter((entry) => entry.callId === callId) }))
      .find(({ entries }) => entries.length > 0);
  }
}
