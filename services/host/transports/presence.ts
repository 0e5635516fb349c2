import type { AgentConnection, Agents } from '../../core/agents/agents.ts';
import type { Caller } from '../../core/pipeline/call.ts';
import type { Access } from './access.ts';

/** The agent behind one MCP connection, which may only get its name from the client's first message. */
export class Presence {
  readonly #agents: Agents;
  readonly #access: Access;
  readonly #transport: 'stdio' | 'http';
  readonly #hangUp: () => void;
  #connection?: AgentConnection;
  #earlierName?: string;

  constructor(agents: Agents, access: Access, transport: 'stdio' | 'http', hangUp: () => void) {
    this.#hangUp = hangUp;
    this.#agents = agents;
    this.#access = access;
    this.#transport = transport;
  }

  arrive(reportedName = 'agent'): Caller {
    const { agentName, project } = this.#access;
    this.#connection ??=
      agentName === undefined
        ? this.#agents.connectSelfNamed(this.#earlierName ?? reportedName, this.#transport, this.#hangUp)
        : this.#agents.connect(agentName, this.#transport, this.#hangUp);
    return { agent: this.#connection.agent, project };
  }

  leave(): void {
    this.#earlierName = this.#connection?.agent.name ?? this.#earlierName;
    this.#connection?.close();
    this.#connection = undefined;
  }
}
