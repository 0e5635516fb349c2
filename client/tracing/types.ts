// What the page tells the host about a traced or probed action. The host maps the frames to the app's source.
import type { Usage } from '../core/adapter.ts';
import type { Position } from '../protocol.ts';

/** A timer or a request that led to a write. */
export interface AsyncCause {
  label: string;
  /** Where it was started. Left out if that was before the action. */
  frames?: Position[];
}

export interface Change {
  /** A component, a store or a kind of storage. */
  in: string;
  path?: string;
  before?: unknown;
  after?: unknown;
  action?: string;
  note?: string;
}

export interface PageWrite extends Change {
  /** Rises with each write in a document. */
  order: number;
  frames: Position[];
  /** The nearest cause comes first. */
  causes: AsyncCause[];
  isBackground: boolean;
}

/** A likely mistake, and where the markup that has it is written. */
export interface PageWarning {
  message: string;
  usage?: Usage;
}

/** A value that a probe reads: a variable, and the keys that lead on from it. */
export interface ProbePath {
  variable: number;
  keys: { key: string; optional: boolean }[];
}

/** What a probe's breakpoint asks the page to read at each hit. */
export interface ProbePlan {
  id: string;
  /** Values that are only read, by their place among the probe's expressions. */
  shown: [place: number, path: ProbePath][];
  /** Values that are copied, for the host to compute expressions from later. */
  operands: ProbePath[];
  maxHits: number;
  maxCount: number;
  maxTokens?: number;
}

/** These are sent at once, because the action may end with the document gone. */
export type TraceEvent =
  | { type: 'write'; write: PageWrite }
  | { type: 'failure'; message: string; frames: Position[] }
  | ({ type: 'warning' } & PageWarning)
  | { type: 'hit'; id: string; values: [place: number, value: unknown][] }
  | { type: 'enough'; id: string };

/** Notes a write that is being made now. `describe` runs when the action has ended. */
export type RecordWrite = (describe: () => Change[] | Promise<Change[]>) => void;

/** A function of a framework that cannot be wrapped. The host puts a breakpoint on it that calls `onCall`. */
export interface CallHook {
  target: (...args: unknown[]) => unknown;
  onCall(args: unknown[]): void;
}

/** Follows one kind of write until it is stopped. */
export type WriteSource = (
  record: RecordWrite,
  warn: (warning: PageWarning) => void,
) => { hooks?: CallHook[]; stop(): void };
