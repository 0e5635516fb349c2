import type { UndoHistory } from '../apps/undo/change.ts';
import type { ServerName } from '../core/catalog/operations.ts';
import type { ToolServer } from '../core/pipeline/call.ts';
import type { Backend } from '../servers/browser/backend.ts';
import { createBrowser } from '../servers/browser/server.ts';
import { createGitHubWorkflow } from '../servers/github-workflow/server.ts';
import { createKnowledgeBase } from '../servers/knowledge-base/server.ts';
import { createMemoryCore } from '../servers/memory-core/server.ts';
import { createNeuralLink } from '../servers/neural-link/server.ts';
import type { HostContext } from './context.ts';
import { createHostTools } from './host-tools.ts';
import { replayBrowser } from './replay-browser.ts';

/** Creating a server is cheap: each loads its libraries and opens its resources on first use. */
export function createServers(context: HostContext, backend?: Backend) {
  // The Neural Link server needs the browser's pages, and the browser needs its history only once a tool runs.
  const history: UndoHistory = { write: (...write) => neuralLink.history.write(...write) };
  const browser = createBrowser({ ...context, history }, backend);
  const neuralLink = createNeuralLink(context, browser.pages);
  return {
    'neural-link': neuralLink,
    browser,
    'github-workflow': createGitHubWorkflow(context),
    'knowledge-base': createKnowledgeBase(context),
    'memory-core': createMemoryCore(context),
    host: createHostTools(context, replayBrowser(browser.pages, neuralLink.patches)),
  } satisfies { [Server in ServerName]: ToolServer<Server> };
}

export type Servers = ReturnType<typeof createServers>;
