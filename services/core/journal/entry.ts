import type { Failure } from '../../base/tool-error.ts';
import type { Effect } from '../catalog/spec.ts';
import type { AppAddress } from '../pipeline/call.ts';

export const JOURNAL_VERSION = 1;

/** `none` means that the call failed before the gate; `refused`, that no person was asked. */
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
  /** On disk, such a call has no result, and only those arguments that are not free text. */
  private?: boolean;
  /** Whether its arguments or its outcome tell of a tab of the browser. Other agents are not shown those. */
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

/** A call's id is a mark for that run of the host, a dash and a count. */
export function hostRunOf({ id }: StartedCall): string {
  return id.slice(0, id.indexOf('-'));
}
