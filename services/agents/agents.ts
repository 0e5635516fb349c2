import { EventEmitter } from 'node:events';
import { head } from '../support/text.ts';
import { Agent, type Transport } from './agent.ts';

const MAX_NAME_LENGTH = 80;
const MAX_DISCONNECTED = 100;

/** Longer than an approval can wait, so a caller without a connection does not lose its request. */
const VISIT_MS = 15 * 60_000;

type AgentTransport = Exclude<Transport, 'window'>;

export interface AgentConnection {
  agent: Agent;
  close(): void;
}

export class Agents extends EventEmitter<{ changed: []; disconnected: [Agent] }> {
  readonly person = new Agent('You', 'window', () => undefined);
  readonly #byName = new Map<string, Agent>();
  readonly #visits = new Map<string, { connection: AgentConnection; timer: NodeJS.Timeout }>();

  list(): Agent[] {
    return [...this.#byName.values()];
  }

  find(name: string): Agent | undefined {
    return this.#byName.get(name);
  }

  /** Connections that were given the same name are one agent. */
  connect(givenName: string, transport: AgentTransport): AgentConnection {
    const name = this.#cleanName(givenName);
    const agent = this.#byName.get(name) ?? new Agent(name, transport, () => this.emit('changed'));
    this.#byName.set(name, agent);
    agent.transport = transport;
    agent.connections++;
    this.emit('changed');

    let open = true;
    const close = (): void => {
      if (!open) return;
      open = false;
      if (--agent.connections === 0) this.emit('disconnected', agent);
      this.#forgetOldest();
      this.emit('changed');
    };
    return { agent, close };
  }

  /** Two copies of one client report the same name, and are two agents. */
  connectSelfNamed(reportedName: string, transport: AgentTransport): AgentConnection {
    const stem = head(this.#cleanName(reportedName), MAX_NAME_LENGTH - 5);
    let name = stem;
    for (let copy = 2; this.#byName.get(name)?.connections; copy++) name = `${stem}-${copy}`;
    return this.connect(name, transport);
  }

  /** For a caller that holds no connection: it counts as connected until it has been silent for a while. */
  visit(givenName: string, transport: AgentTransport): Agent {
    const name = this.#cleanName(givenName);
    const known = this.#visits.get(name);
    if (known) {
      known.timer.refresh();
      return known.connection.agent;
    }
    const connection = this.connect(name, transport);
    const timer = setTimeout(() => {
      this.#visits.delete(name);
      connection.close();
    }, VISIT_MS).unref();
    this.#visits.set(name, { connection, timer });
    return connection.agent;
  }

  #cleanName(name: string): string {
    const clean = head(name.replace(/\p{Cc}+/gu, ' ').trim(), MAX_NAME_LENGTH) || 'agent';
    return clean === this.person.name ? `${clean} (agent)` : clean;
  }

  #forgetOldest(): void {
    const disconnected = this.list().filter(({ connections }) => connections === 0);
    for (const { name } of disconnected.slice(0, -MAX_DISCONNECTED)) this.#byName.delete(name);
  }
}
