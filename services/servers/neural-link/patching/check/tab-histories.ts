import { once } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';
import { isSuccessor } from '../../../../apps/bridge/browsing-context.ts';
import type { Sessions } from '../../../../apps/bridge/sessions.ts';
import { withDeadline } from '../../../../base/async/signals.ts';
import type { Agent } from '../../../../core/agents/agent.ts';
import { maySee } from '../../../../core/agents/ownership.ts';

const RELOAD_MS = 20_000;
const MAX_ENDED_SESSIONS = 50;

/** What is known of an app in one tab, across its reloads. Times are in milliseconds since 1970. */
export interface TabHistory {
  origin?: string;
  openedAt: number;
  /** For each file that a check has reported as updated: the time of that change. */
  reported: Map<string, number>;
  /** The files that the last check or action found loaded. */
  loaded: Set<string>;
  /** Whether a framework has rendered in it, so that an empty page is a fault. */
  hasRendered: boolean;
  /** The folder that its dev server serves. */
  root?: string;
}

/** Follows apps through their reloads, which an edit can cause at any moment. */
export class TabHistories {
  readonly #sessions: Sessions;
  readonly #byTab = new WeakMap<object, TabHistory>();
  readonly #ended = new LRUCache<string, { session: AppSession; at: number }>({ max: MAX_ENDED_SESSIONS });

  constructor(sessions: Sessions) {
    this.#sessions = sessions;
    sessions.on('connected', (session) => void this.of(session));
    sessions.on('disconnected', (session) => {
      if (session.framework === 'neo') return;
      this.of(session).hasRendered ||= session.framework !== 'dom';
      this.#ended.set(session.id, { session, at: Date.now() });
    });
  }

  of(session: AppSession): TabHistory {
    const { origin, context: tab = session } = session;
    const known = this.#byTab.get(tab);
    if (known && known.origin === origin) return known;
    const history = {
      origin,
      openedAt: Date.now(),
      reported: new Map(),
      loaded: new Set<string>(),
      hasRendered: false,
    };
    this.#byTab.set(tab, history);
    return history;
  }

  /** The session with that id if it has ended. With no id, the one that the agent has just lost, if it has no other. */
  endedSession(id: string | undefined, agent: Agent): AppSession | undefined {
    const ended = [...this.#ended.values()].filter(({ session }) => maySee(agent, session));
    if (id !== undefined) return ended.find(({ session }) => session.id === id)?.session;
    if (this.#sessions.visibleTo(agent).length > 0) return undefined;
    return ended.find(({ at }) => Date.now() - at < RELOAD_MS)?.session;
  }

  /** The session that has taken an ended one's place, or does so soon. */
  async successorOf(previous: AppSession, signal: AbortSignal): Promise<AppSession | undefined> {
    const find = (): AppSession | undefined =>
      this.#sessions.list().find((session) => isSuccessor(session, previous));
    const endedAt = this.#ended.peek(previous.id)?.at ?? Date.now();
    await withDeadline(Math.max(0, endedAt + RELOAD_MS - Date.now()), signal, async (waiting) => {
      while (!find()) await once(this.#sessions, 'connected', { signal: waiting });
    }).catch(() => signal.throwIfAborted());
    return find();
  }
}
