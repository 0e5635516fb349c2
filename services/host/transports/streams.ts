import type { IncomingMessage, ServerResponse } from 'node:http';
import { followConsoleAs } from '../../apps/bridge/follow-console.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../../core/agents/agent.ts';
import { listedEntry } from '../../core/journal/activity.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import type { ActivityEvent, ConsoleEvent, StreamLine } from '../../remote/sdk/stream-types.ts';
import { checkAccess } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';

const MAX_UNREAD_MB = 8;
const MAX_STREAMS = 64;

/** `app` is the name that the policy knows the event's app by. */
type Send = (event: ConsoleEvent | ActivityEvent, app?: string) => void;

interface Source {
  /** The tool that reads the same, and whose policy applies. */
  tool: string;
  filters: string[];
  /** Returns a function that ends the subscription. */
  subscribe(host: TransportDependencies, agent: Agent, send: Send): () => void;
}

const SOURCES: Record<'console' | 'activity', Source> = {
  console: {
    tool: 'get_console_logs',
    filters: ['type', 'sessionId', 'app'],
    subscribe: ({ bridge }, agent, send) =>
      followConsoleAs(agent, bridge, (line) =>
        send(line, bridge.console.writerOf(line.sessionId)?.place.app ?? line.app),
      ),
  },
  activity: {
    tool: 'get_activity',
    filters: ['agent', 'tool'],
    subscribe({ journal }, agent, send) {
      const onEntry = (entry: JournalEntry): void => send(listedEntry(entry, agent), entry.place?.app);
      journal.setMaxListeners(0).on('finished', onEntry);
      return () => journal.off('finished', onEntry);
    },
  },
};

/** Console lines and finished calls as they happen, in JSON Lines. */
export class Streams {
  readonly #host: TransportDependencies;
  #openCount = 0;

  constructor(host: TransportDependencies) {
    this.#host = host;
  }

  serve(
    name: keyof typeof SOURCES,
    filter: Record<string, string>,
    request: IncomingMessage,
    response: ServerResponse,
  ): void {
    const source = SOURCES[name];
    const unknown = Object.keys(filter).find((key) => !source.filters.includes(key));
    if (unknown !== undefined) {
      throw new ToolError(
        'INVALID_ARGUMENT',
        `Unknown filter "${unknown}".`,
        `Use ${source.filters.join(', ')}.`,
      );
    }
    if (this.#openCount >= MAX_STREAMS)
      throw new ToolError('TOO_LARGE', `${MAX_STREAMS} streams are open.`, 'Close one.');
    const { agentName = 'script' } = checkAccess(this.#host, request);
    const agent = this.#host.agents.visit(agentName, 'api');
    const mayRead = (app?: string): boolean => this.#host.policy.letsFollow(agent, source.tool, app);

    // Access is checked again for each event, since the person may pause an agent, revoke its token
    // or change the policy.
    const requireAccess = (): void => {
      checkAccess(this.#host, request);
      if (agent.paused)
        throw new ToolError(
          'PAUSED',
          'The person has paused you.',
          'Open the stream again once they resume you.',
        );
      if (!mayRead()) {
        throw new ToolError(
          'DENIED',
          'A stream needs a policy that allows "read" without asking.',
          `Call ${source.tool} instead.`,
        );
      }
    };
    requireAccess();

    const write = (line: StreamLine<unknown>): unknown => response.write(`${JSON.stringify(line)}\n`);
    const fail = (error: ToolError): void => {
      unsubscribe();
      write({ failure: error.toJSON() });
      response.end();
    };
    const connection = this.#host.agents.connect(agent.name, 'api', () =>
      fail(
        new ToolError(
          'FORBIDDEN',
          'The person has disconnected you.',
          'Stop, and tell the person where you are.',
        ),
      ),
    );
    const unsubscribe = source.subscribe(this.#host, agent, (event, app) => {
      const fields: Record<string, unknown> = { ...event };
      if (!Object.entries(filter).every(([key, value]) => fields[key] === value)) return;
      try {
        requireAccess();
        if (response.writableLength > MAX_UNREAD_MB * 1024 * 1024) {
          throw new ToolError(
            'TOO_LARGE',
            `The stream's reader fell ${MAX_UNREAD_MB} MB behind.`,
            'Filter it, or read faster.',
          );
        }
        if (mayRead(app)) write({ event: this.#host.secrets.mask(event) });
      } catch (error) {
        fail(ToolError.from(error));
      }
    });
    this.#openCount++;
    response.once('close', () => {
      this.#openCount--;
      connection.close();
      unsubscribe();
    });
    response.writeHead(200, { 'content-type': 'application/jsonl' }).flushHeaders();
  }
}
