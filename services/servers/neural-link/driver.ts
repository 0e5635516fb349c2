import type { AppSession } from '../../apps/bridge/app-session.ts';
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

export type Side = 'before' | 'after';

export interface ValueChange {
  path: string;
  before: unknown;
  after: unknown;
}

/** A place that a change wrote to: a dotted path in a component, a store or a file. */
export interface Spot {
  owner: string;
  path: string;
  /** What the caller named it, if not `path`. */
  name?: string;
}

/** Something that a call did to an app, and the way back. */
export interface Change {
  label: string;
  values: ValueChange[];
  /** Where it wrote, if that is not the paths of `values` on the call's target. */
  spots?: Spot[];
  /** Puts one side back. Throws CONFLICT, and writes nothing, unless the app is still on the other. */
  restore(to: Side, signal: AbortSignal): Promise<void>;
  /** For a change of code: throws unless the agent's call may put that side in force. */
  authorize?: (to: Side, call: Call) => Promise<void>;
  /** For a change that outlasts a reload: whether it still does, and which sessions it reaches. */
  lasting?: { holds(): boolean; runsIn(session: AppSession): boolean };
}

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
