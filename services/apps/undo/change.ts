// What a server needs in order to make its changes undoable. The Neural Link server keeps the history.
import type { Call } from '../../core/pipeline/call.ts';
import type { AppSession } from '../bridge/app-session.ts';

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
  /** How much memory it keeps, if that is more than `values` show. */
  bytes?: number;
  /** Puts one side back. Throws CONFLICT, and writes nothing, unless the app is still on the other. */
  restore(to: Side, signal: AbortSignal): Promise<void>;
  /** For a change of code, or one that destroys: throws unless the agent's call may put that side in force. */
  authorize?: (to: Side, call: Call) => Promise<void>;
  /** For a change that outlasts a reload: whether it still does, and which sessions it reaches. */
  lasting?: { holds(): boolean; runsIn(session: AppSession): boolean };
}

export interface UndoHistory {
  /** Runs a write to an app, and enters what it records into the caller's undo stack or open transaction. */
  write<Value>(
    session: AppSession,
    call: Call,
    work: (record: (change: Change) => void) => Promise<Value>,
  ): Promise<Value>;
}
