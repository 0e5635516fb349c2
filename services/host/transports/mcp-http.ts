import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { ToolError } from '../../base/tool-error.ts';
import type { ToolSet } from '../../core/catalog/tool-sets.ts';
import type { Access } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';
import { createMcpServer } from './mcp-server.ts';
import { Presence } from './presence.ts';

const MAX_SESSIONS = 500;

/**
 * How long after its last request ends a client counts as gone. The wait is short for a client that
 * keeps an event stream open while it runs.
 */
const LEFT_AFTER_MS = { streaming: 3000, silent: 15 * 60_000 };

export interface McpRequest {
  request: Request;
  response: ServerResponse;
  parsedBody: unknown;
  set: ToolSet;
  access: Access;
}

interface LegacySession {
  transport: WebStandardStreamableHTTPServerTransport;
  presence: Presence;
  client?: string;
  openRequests: number;
  streams: boolean;
  leaveTimer?: NodeJS.Timeout;
}

/**
 * Serves MCP over Streamable HTTP. Clients of the older protocol revisions get sessions, without
 * which their names and cancellations would be lost.
 */
export class McpOverHttp {
  readonly #context: TransportDependencies;
  readonly #sessions = new Map<string, LegacySession>();

  constructor(context: TransportDependencies) {
    this.#context = context;
  }

  async handle(mcp: McpRequest): Promise<Response> {
    const isLegacy = await isLegacyRequest(mcp.request, mcp.parsedBody);
    return isLegacy ? this.#handleLegacy(mcp) : this.#handleModern(mcp);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ transport }) => transport.close()));
  }

  #handleModern({ request, parsedBody, set, access }: McpRequest): Promise<Response> {
    const { agentName, project } = access;
    const { agents, pipeline } = this.#context;
    const factory = () =>
      createMcpServer(pipeline, set, access, (reportedName = 'agent') => ({
        agent: agents.visit(agentName ?? reportedName, 'http'),
        project,
      }));
    return createMcpHandler(factory, { legacy: 'reject' }).fetch(request, { parsedBody });
  }

  async #handleLegacy({ request, response, parsedBody, set, access }: McpRequest): Promise<Response> {
    const id = request.headers.get('mcp-session-id');
    const session = id === null ? await this.#openSession(set, access) : this.#sessions.get(id);
    if (!session || session.client !== access.client) {
      throw new ToolError('NOT_FOUND', 'This MCP session has ended.', 'Initialize a new one.');
    }

    clearTimeout(session.leaveTimer);
    session.openRequests++;
    session.streams ||= request.method === 'GET';
    response.once('close', () => {
      if (--session.openRequests > 0) return;
      const delay = LEFT_AFTER_MS[session.streams ? 'streaming' : 'silent'];
      session.leaveTimer = setTimeout(() => session.presence.leave(), delay).unref();
    });
    return session.transport.handleRequest(request, { parsedBody });
  }

  async #openSession(set: ToolSet, access: Access): Promise<LegacySession> {
    const presence = new Presence(this.#context.agents, access, 'http', () => void transport.close());
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => {
        this.#dropAbandoned();
        this.#sessions.set(id, session);
      },
    });
    const session: LegacySession = {
      transport,
      presence,
      client: access.client,
      openRequests: 0,
      streams: false,
    };
    transport.onclose = () => {
      this.#sessions.delete(transport.sessionId ?? '');
      presence.leave();
    };
    await createMcpServer(this.#context.pipeline, set, access, (name) => presence.arrive(name)).connect(
      transport,
    );
    return session;
  }

  #dropAbandoned(): void {
    if (this.#sessions.size < MAX_SESSIONS) return;
    void [...this.#sessions.values()].find(({ openRequests }) => openRequests === 0)?.transport.close();
  }
}
