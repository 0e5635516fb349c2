import { EventEmitter } from 'node:events';
import { head } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { Agent, PERSON_NAME, type Transport } from './agent.ts';
import type { Credentials } from './credentials.ts';
import type { Pauses, PauseState } from './pauses.ts';

const MAX_NAME_LENGTH = 80;
const MAX_DISCONNECTED = 100;

/**
 * This is longer than a request waits for approval, so a caller that holds no connection does not
 * lose its request.
 */
const VISIT_MS = 15 * 60_000;

type AgentTransport = Exclude<Transport, 'window'>;

export interface AgentConnection {
  agent: Agent;
  close(): void;
}

export class Agents extends EventEmitter<{ changed: []; disconnected: [Agent]; revoked: [name: string] }> {
  readonly person = new Agent(PERSON_NAME, 'window', () => undefined);
  readonly #byName = new Map<string, Agent>();
  readonly #visits = new Map<string, { connection: AgentConnection; timer: NodeJS.Timeout }>();

  readonly #hangUps = new Map<AgentConnection, () => void>();
  readonly #credentials: Credentials;
  readonly #pauses: Pauses;

  constructor(credentials: Credentials, pauses: Pauses) {
    super();
    this.#credentials = credentials;
    this.#pauses = pauses;
    // A paused agent is listed from the start, so that the person can see it and resume it.
    for (const { name, transport } of pauses.choices) this.#add(name, transport);
    credentials.on('revoked', (client) => this.#shutOut(client));
  }

  get pauseState(): PauseState {
    return this.#pauses.state;
  }

  /** Whether every agent is paused. This becomes false when one agent is resumed after Pause all. */
  get allPaused(): boolean {
    const { all, exceptions } = this.pauseState;
    return all && exceptions.length === 0;
  }

  list(): Agent[] {
    return [...this.#byName.values()];
  }

  find(name: string): Agent | undefined {
    return this.#byName.get(name);
  }

  setPaused(name: string, paused: boolean): void {
    const agent = this.#byName.get(name);
    if (!agent) return;
    this.#pauses.set(agent, paused);
    this.emit('changed');
    this.#pauses.save();
  }

  /**
   * Pause all also holds for agents that connect later. Ending it does not resume an agent that was
   * paused individually.
   */
  setAllPaused(paused: boolean): void {
    this.#pauses.setAll(paused);
    this.emit('changed');
    this.#pauses.save();
  }

  /**
   * Ends the agent's connections, and with them its calls, its locks and the grants that last for a
   * connection. The agent may connect again.
   */
  disconnect(name: string): void {
    for (const [connection, hangUp] of this.#hangUps) {
      if (connection.agent.name !== name) continue;
      connection.close();
      hangUp();
    }
  }

  /** Disconnects an agent and takes it off the list, unless the person has paused or resumed it. */
  forget(name: string): void {
    this.disconnect(name);
    if (this.#pauses.choiceFor(name) === undefined && this.#byName.delete(name)) this.emit('changed');
  }

  /** Connections that were given the same name belong to one agent. */
  connect(
    givenName: string,
    transport: AgentTransport,
    hangUp: () => void = () => undefined,
  ): AgentConnection {
    const name = this.#cleanName(givenName);
    this.requireAccess(name);
    const agent = this.#byName.get(name) ?? this.#add(name, transport);
    agent.transport = transport;
    agent.connections++;
    this.emit('changed');

    const close = (): void => {
      if (!this.#hangUps.delete(connection)) return;
      if (--agent.connections === 0) {
        // A caller without a connection counts as gone after a pause, and would not know that it lost its project.
        if (transport === 'stdio') agent.forgetProjects();
        this.emit('disconnected', agent);
      }
      this.#forgetOldest();
      this.emit('changed');
    };
    const connection = { agent, close };
    this.#hangUps.set(connection, hangUp);
    return connection;
  }

  /**
   * Connects a client under the name that it reports. Two copies of one client report the same
   * name, so the second gets a numbered name.
   */
  connectSelfNamed(reportedName: string, transport: AgentTransport, hangUp: () => void): AgentConnection {
    const stem = head(this.#cleanName(reportedName), MAX_NAME_LENGTH - 5);
    let name = stem;
    for (let copy = 2; this.#byName.get(name)?.connections; copy++) name = `${stem}-${copy}`;
    this.requireAccess(stem);
    const connection = this.connect(name, transport, hangUp);
    if (name !== stem) {
      connection.agent.copyOf = stem;
      // This is not saved, since the copy inherits the pause again whenever it connects.
      if (this.#pauses.choiceFor(stem)) this.#pauses.set(connection.agent, true);
    }
    return connection;
  }

  /**
   * Returns the agent for a caller that holds no connection. The agent counts as connected until it
   * has been silent for VISIT_MS.
   */
  visit(givenName: string, transport: AgentTransport): Agent {
    const name = this.#cleanName(givenName);
    const known = this.#visits.get(name);
    if (known) {
      known.timer.refresh();
      return known.connection.agent;
    }
    const end = (): void => {
      clearTimeout(timer);
      this.#visits.delete(name);
      connection.close();
    };
    const connection = this.connect(name, transport, end);
    const timer: NodeJS.Timeout = setTimeout(
      () => (connection.agent.runningCalls > 0 ? timer.refresh() : end()),
      VISIT_MS,
    ).unref();
    this.#visits.set(name, { connection, timer });
    return connection.agent;
  }

  requireAccess(name: string): void {
    if (!this.#credentials.isRevoked(name)) return;
    throw new ToolError(
      'UNAUTHORIZED',
      `The person has revoked the access of ${name}.`,
      '"sightline install" connects it again.',
    );
  }

  /**
   * Whether a name belongs to a client or to a copy of it. A name such as `codex-2` counts as a
   * copy unless it is known to be a separate agent.
   */
  isOfClient(name: string, client: string): boolean {
    const known = this.#byName.get(name);
    return name === client || (known ? known.copyOf : name.replace(/-\d+$/, '')) === client;
  }

  #add(name: string, transport: Transport): Agent {
    const onChange = (): void => void this.emit('changed');
    const agent = new Agent(name, transport, onChange, () => this.#pauses.holds(name));
    this.#byName.set(name, agent);
    return agent;
  }

  #shutOut(client: string): void {
    for (const { name } of this.list()) if (this.isOfClient(name, client)) this.disconnect(name);
    this.emit('revoked', client);
  }

  #cleanName(name: string): string {
    const clean = head(name.replace(/\p{Cc}+/gu, ' ').trim(), MAX_NAME_LENGTH) || 'agent';
    return clean === this.person.name ? `${clean} (agent)` : clean;
  }

  #forgetOldest(): void {
    const disconnected = this.list().filter(
      ({ name, connections }) => connections === 0 && this.#pauses.choiceFor(name) === undefined,
    );
    for (const { name } of disconnected.slice(0, -MAX_DISCONNECTED)) this.#byName.delete(name);
  }
}
