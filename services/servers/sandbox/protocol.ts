import type { Failure } from '../../base/tool-error.ts';

export const MEMORY_MB = 128;
/** For a script's result, and for the arguments of one of its calls. */
export const MAX_VALUE_MB = 8;
export const MAX_LOG_LINES = 1000;
export const MAX_LOG_CHARACTERS = 256 * 1024;

/** Values cross as JSON text, which is also how they enter and leave QuickJS. */
export type Outcome = { json: string } | { failure: Failure };

export type ToWorker =
  | {
      type: 'run';
      code: string;
      /**
       * This is shared memory, because a busy worker reads no messages. A non-zero value interrupts
       * the script.
       */
      stop: Int32Array;
    }
  | { type: 'answer'; id: number; outcome: Outcome };

export type FromWorker =
  | { type: 'ready' }
  | { type: 'log'; line: string }
  | { type: 'call'; id: number; set: string; tool: string; argsJson: string }
  | { type: 'end'; outcome: Outcome; line?: number; droppedLogs: number; reusable: boolean };
