import type { AppSession } from '../../apps/bridge/app-session.ts';
import type { Change } from '../../apps/undo/change.ts';
import type { Args, Result, ToolName } from '../../core/catalog/operations.ts';
import type { Call, Preview } from '../../core/pipeline/call.ts';

/** The tools that the host answers by itself, the same on every framework. */
export type HostTool =
  | 'healthcheck'
  | 'manage_connection'
  | 'get_worker_topology'
  | 'get_window_topology'
  | 'get_console_logs'
  | 'get_mcp_tool_handbook';

export type HistoryTool =
  'undo' | 'redo' | 'list_transactions' | `${'begin' | 'commit' | 'abort'}_transaction`;

/** The tools that need the app. */
export type AppTool = Exclude<ToolName<'neural-link'>, HostTool | HistoryTool>;

export type AppArgs<Tool extends AppTool> = Args<'neural-link', Tool>;
export type AppResult<Tool extends AppTool> = Result<'neural-link', Tool>;

export interface AppCall extends Call {
  session: AppSession;
  /** Enters a change that has been made into the caller's undo history. */
  record(change: Change): void;
}

type Step<Tool extends AppTool, Out> = (args: AppArgs<Tool>, call: AppCall) => Out | Promise<Out>;

export type AppHandler<Tool extends AppTool> =
  | Step<Tool, AppResult<Tool>>
  | { preview: Step<Tool, Preview | undefined>; run: Step<Tool, AppResult<Tool>> };

export type AppTools = { [Tool in AppTool]: AppHandler<Tool> };

/** How the tools are carried out on one kind of app. Handlers get no `sessionId`. */
export interface Driver {
  /** Throws UNSUPPORTED, saying why, for a tool that cannot work on the app. */
  handlerOf<Tool extends AppTool>(tool: Tool, session: AppSession): AppHandler<Tool>;
  /** The components around an instance, nearest first, whose locks cover it. */
  ancestorsOf(id: string, session: AppSession): Promise<string[]>;
  highlight(session: AppSession, args: AppArgs<'highlight_component'>): Promise<unknown>;
  /** For a client that does not report its windows as they change. */
  refreshWindows?(session: AppSession): Promise<void>;
  /** For a client that does not mark its passwords. Runs before a reply is masked, and never throws. */
  learnSecrets?(session: AppSession): Promise<void>;
  close?(): Promise<void>;
}
