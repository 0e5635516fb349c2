import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { VERSION } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import { findTool, type ListedTool, type ToolSet } from '../../core/catalog/tool-sets.ts';
import type { Caller, Progress } from '../../core/pipeline/call.ts';
import type { Pipeline } from '../../core/pipeline/pipeline.ts';
import type { Access } from './access.ts';
import { instructionsFor, listTools } from './mcp-listing.ts';
import { mcpFailure, mcpResult } from './mcp-result.ts';
import { Roots } from './roots.ts';

/** Serves a tool set to one client, in the older or the newer revisions of MCP. */
export function createMcpServer(
  pipeline: Pipeline,
  set: ToolSet,
  { isProjectGuessed, isProbe }: Access,
  identify: (reportedName?: string) => Caller,
): McpServer {
  const mcp = new McpServer({ name: 'sightline', version: VERSION }, { instructions: instructionsFor(set) });
  const { server } = mcp;
  // In the older revisions a client names itself once, in `initialize`. In the newer ones it does
  // so on each request.
  const callerOf = (context?: ServerContext): Caller =>
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only source in the legacy era
    identify(clientNameIn(context) ?? server.getClientVersion()?.name);

  const roots = new Roots(server);

  server.registerCapabilities({ tools: {} });
  server.oninitialized = () => callerOf();
  server.setRequestHandler('tools/list', (_, context) => {
    if (!isProbe) callerOf(context);
    return { tools: listTools(set) };
  });
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const tool = requireTool(set, params.name);
    const progress = progressReporter(context);
    const { signal } = context.mcpReq;
    let caller: Caller | undefined;
    let result: CallToolResult;
    try {
      caller = callerOf(context);
      if (isProjectGuessed && roots.areOffered) {
        caller.project = await roots.choose(caller.project, context);
        signal.throwIfAborted();
      }
      const request = { tool, args: params.arguments ?? {}, caller };
      result = await mcpResult(
        await pipeline.call({ ...request, audience: 'model', signal, onProgress: progress.report }),
      );
    } catch (error) {
      result = mcpFailure(ToolError.from(error));
    } finally {
      progress.stop();
    }
    const notice = caller && !signal.aborted && pipeline.noticeFor?.(caller.agent, set);
    if (notice) result.content.push({ type: 'text', text: notice });
    return result;
  });
  return mcp;
}

function clientNameIn(context?: ServerContext): string | undefined {
  const envelope = context?.mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined;
  return envelope?.[CLIENT_INFO_META_KEY]?.name;
}

/** MCP requires a JSON-RPC error for an unknown tool, and not a result with `isError`. */
function requireTool(set: ToolSet, name: string): ListedTool {
  try {
    return findTool(set, name);
  } catch (error) {
    const { message, hint } = ToolError.from(error);
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${message} ${hint}`);
  }
}

/**
 * MCP allows progress notifications only if the client asked for them, only with rising values, and
 * only before the reply.
 */
function progressReporter({ mcpReq }: ServerContext): { report: (update: Progress) => void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  let last = -Infinity;
  return {
    report(update) {
      if (progressToken === undefined || update.progress <= last) return;
      last = update.progress;
      // A failure to send is ignored, because it means that the client has gone.
      mcpReq
        .notify({ method: 'notifications/progress', params: { ...update, progressToken } })
        .catch(() => undefined);
    },
    stop: () => void (last = Infinity),
  };
}
