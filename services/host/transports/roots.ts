import { fileURLToPath } from 'node:url';
import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import { whyNoProject } from '../../base/files/folders.ts';
import { isInside, realPathOf } from '../../base/files/real-path.ts';

const TIMEOUT_MS = 3000;

/** The folders that a client has open. Only the revisions of MCP with a handshake let a server ask for them. */
export class Roots {
  readonly #server: McpServer['server'];
  #folders?: Promise<string[]>;

  constructor(server: McpServer['server']) {
    this.#server = server;
    server.setNotificationHandler('notifications/roots/list_changed', () => void (this.#folders = undefined));
  }

  get areOffered(): boolean {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only source in the legacy era
    return this.#server.getClientCapabilities()?.roots !== undefined;
  }

  /** Returns `guess` if the client has it open or names no folder, and otherwise the client's first folder. */
  async choose(guess: string, context: ServerContext): Promise<string> {
    const folders = await (this.#folders ??= this.#ask(context));
    const [first = guess] = folders;
    return folders.some((folder) => isInside(realPathOf(folder), realPathOf(guess))) ? guess : first;
  }

  /** The question goes out on a call's own stream, because an HTTP client need not keep any other open. */
  async #ask({ mcpReq }: ServerContext): Promise<string[]> {
    try {
      const { roots } = await mcpReq.send({ method: 'roots/list' }, { timeout: TIMEOUT_MS });
      return roots.flatMap(({ uri }) => folderAt(uri) ?? []);
    } catch {
      // A client that does not answer keeps the project that it connected with.
      return [];
    }
  }
}

function folderAt(uri: string): string | undefined {
  try {
    const path = fileURLToPath(uri);
    return whyNoProject(path) === undefined ? path : undefined;
  } catch {
    // This root is on another machine.
    return undefined;
  }
}
