import { EventEmitter } from 'node:events';
import type { Agent } from '../../core/agents/agent.ts';
import { maySee } from '../../core/agents/ownership.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type AppIdentity, AppSession, type Link, type SessionInfo } from './app-session.ts';
import { type BrowsingContext, type Relatives, tabOf, UNKNOWN } from './browsing-context.ts';
import type { ConsoleLog } from './console-log.ts';
import { DialledContexts } from './dialled-contexts.ts';

interface SessionsEvents {
  connected: [AppSession];
  disconnected: [AppSession];
  /** The tabs of a session, or their owners, have changed. */
  placed: [];
  changed: [];
}

/** The apps that are connected, oldest first. */
export class Sessions extends EventEmitter<SessionsEvents> {
  readonly #settings: Settings;
  readonly #console: ConsoleLog;
  readonly #byId = new Map<string, AppSession>();
  readonly #dialled = new DialledContexts();

  constructor(settings: Settings, console: ConsoleLog) {
    super();
    this.setMaxListeners(0);
    this.#settings = settings;
    this.#console = console;
  }

  list(): AppSession[] {
    return [...this.#byId.values()];
  }

  /** The apps in the agent's own tabs, and those outside Sightline's browser. */
  visibleTo(agent: Agent): AppSession[] {
    return this.list().filter((session) => maySee(agent, session));
  }

  /** Describes each of the sessions. A relative that is not among them is given as unknown. */
  describe(sessions = this.list()): SessionInfo[] {
    const byContext = new Map(sessions.map(({ context, id }) => [context, id]));
    const idIn = (relative: BrowsingContext['parent']): string | undefined =>
      typeof relative === 'object' ? (byContext.get(relative) ?? UNKNOWN) : relative;
    const relativesOf = (context: BrowsingContext): Relatives => ({
      tabId: tabOf(context)?.id,
      parentSessionId: idIn(context.parent),
      openerSessionId: idIn(context.opener),
    });
    return sessions.map((session) => ({
      ...session.toJSON(),
      ...(session.context && relativesOf(session.context)),
    }));
  }

  find(id: string): AppSession | undefined {
    return this.#byId.get(id);
  }

  /** Adds a link to the app's session, which starts with its first link and ends with its last. */
  attach(identity: AppIdentity, link: Link): { session: AppSession; detach: (cause: string) => void } {
    const known = this.#byId.get(identity.id);
    const session = known ?? this.#create(identity);
    session.addLink(link);
    if (!known) this.#start(session);

    const detach = (cause: string): void => {
      if (session.links.delete(link) && session.links.size === 0) this.#end(session, cause);
    };
    return { session, detach };
  }

  #create(identity: AppIdentity): AppSession {
    const { id, origin, clues } = identity;
    const context = identity.context ?? (clues && this.#dialled.enter(id, origin, clues));
    return new AppSession({ ...identity, context }, this.#settings, this.#console);
  }

  #start(session: AppSession): void {
    this.#byId.set(session.id, session);
    this.#console.open(session);
    session.on('changed', () => this.emit('changed'));
    session.on('placed', () => this.emit('placed'));
    session.on('notification', ({ method, params }) => {
      if (method === 'entry_changed') this.#dialled.noteEntry(session.id, params.entryKey);
    });
    this.emit('connected', session);
    this.emit('changed');
  }

  #end(session: AppSession, cause: string): void {
    this.#byId.delete(session.id);
    this.#dialled.leave(session.id);
    this.#console.close(session.id);
    session.end(cause);
    this.emit('disconnected', session);
    this.emit('changed');
  }
}
