import type { Failure } from '../../base/tool-error.ts';
import type { Effect } from '../catalog/spec.ts';
import type { AppAddress } from '../pipeline/call.ts';

export const JOURNAL_VERSION = 1;

/**
 * `none` means that the call failed before it reached the gate. `refused` means that it was turned
 * down without asking a person.
 */
export type GateDecision = 'none' | 'allowed' | 'granted' | 'refused' | 'approved' | 'denied' | 'lapsed';

/** A call while it runs. The pipeline fills it in as the call goes on. */
export interface StartedCall {
  id: string;
  /** The call that made this one, such as a script. */
  parentId?: string;
  hasChildren?: boolean;
  startedAt: number;
  agent: string;
  server: string;
  tool: string;
  arguments: Record<string, unknown>;
  /** The argument that the person edited. `arguments` then holds what ran. */
  editedArgument?: string;
  /** What the agent had sent, if the person edited it. */
  originalArguments?: Record<string, unknown>;
  /** The journal stores a private call without its result, and without its free-text arguments. */
  private?: boolean;
  /**
   * Whether the call's arguments or outcome tell of a browser tab. Other agents are not shown the
   * details of such a call.
   */
  inTab?: boolean;
  effect: Effect;
  decision: GateDecision;
  place?: Omit<AppAddress, 'gone'>;
}

/** One line of the journal. */
export interface JournalEntry extends StartedCall {
  v: typeof JOURNAL_VERSION;
  /** Rises by one with each finished call, across restarts. */
  seq: number;
  outcome: 'ok' | 'error' | 'cancelled';
  durationMs: number;
  result?: unknown;
  error?: Failure;
}

/** Returns the prefix that marks one run of the host. A call's id is that prefix, a dash and a count. */
export function hostRunOf({ id }: StartedCall): string {
  return id.slice(0, id.indexOf('-'));
}
