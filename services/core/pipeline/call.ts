import type { Agent } from '../agents/agent.ts';
import type { InTabs } from '../agents/ownership.ts';
import type { Args, Result, ServerName, ToolName } from '../catalog/operations.ts';
import type { Effect } from '../catalog/spec.ts';

/** Who is calling, and from which folder. */
export interface Caller {
  agent: Agent;
  project: string;
}

/** The app that a call is aimed at. */
export interface AppAddress {
  app: string;
  sessionId?: string;
  pageId?: string;
  /** Where that page was when the call began. */
  url?: string;
  /** Aborts when the page reloads or closes, which ends a wait for approval. */
  gone?: AbortSignal;
}

/** Where a call would land. */
export interface Destination {
  place?: AppAddress;
  /** The page or session, which the pipeline lets only its owner use. */
  target?: InTabs;
  /** Set for a call that lists what is in its caller's tabs, so that other agents do not read it in the journal. */
  tellsOfTabs?: boolean;
}

/** What a call would change, in the terms that a person judges it by. */
export type Preview = {
  subject: string;
  /**
   * A digest of the whole target, for a preview that shows only a part. The gate uses it to notice
   * any change, and does not pass it on.
   */
  digest?: string;
} & (
  | { kind: 'code'; language: string; before: string; after: string; editableArgument?: string }
  | { kind: 'values'; changes: { path: string; before: unknown; after: unknown }[] }
  | { kind: 'text'; text: string; editableArgument?: string }
);

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What a handler knows about the call that it serves. */
export interface Call extends Caller {
  id: string;
  /** The call that made this one through `invoke`. */
  parentId?: string;
  place?: AppAddress;
  /**
   * Aborts, with a ToolError as the reason, when nobody wants the result any more or when the agent
   * loses the call's tab.
   */
  signal: AbortSignal;
  /** Programs always get full detail. A model gets a brief reply unless it passes `detail: "full"`. */
  detail: 'brief' | 'full';
  /** The size that the reply is cut to; Infinity for scripts. A handler that can page should fit itself to it. */
  maxTokens: number;
  progress(update: Progress): void;
  /** Asks for one of the operation's `x-escalates` effects, and throws if it is refused. */
  escalate(effect: Effect, preview?: Preview, app?: string): Promise<void>;
  /**
   * Throws if the policy denies an effect, and never asks the person. Use it for a step that the
   * person has already agreed to.
   */
  checkDenial(effect: Effect, app?: string): Promise<void>;
  /**
   * Call this when a call reaches an app other than the one that it was aimed at. It throws if that
   * app's rules refuse the call.
   */
  reach(app: string, effect?: Effect, preview?: Preview): Promise<void>;
  /** Registers a tab that the call has opened, so that the call stops if the agent loses that tab. */
  claim(target: InTabs): void;
  /** Calls another tool through the pipeline as the same agent, nested under this call. */
  invoke(tool: string, args: unknown, options?: { set?: string; signal?: AbortSignal }): Promise<unknown>;
}

type Awaitable<Value> = Value | Promise<Value>;

export type Run<In, Out> = (args: In, call: Call) => Awaitable<Out>;

/** `preview` runs only when the person is asked, and must change nothing. */
export type Handler<In, Out> = Run<In, Out> | { preview: Run<In, Preview | undefined>; run: Run<In, Out> };

export type Handlers<Server extends ServerName> = {
  [Tool in ToolName<Server>]: Handler<Args<Server, Tool>, Result<Server, Tool>>;
};

export interface ToolServer<Server extends ServerName> {
  name: Server;
  tools: Handlers<Server>;
  /** Says where a call would land, for ownership, the policy and the journal. Never throws. */
  locate?(tool: string, args: Record<string, unknown>, caller: Caller): Destination;
  close?(): Awaitable<void>;
}

export type AnyToolServer = { [Server in ServerName]: ToolServer<Server> }[ServerName];
