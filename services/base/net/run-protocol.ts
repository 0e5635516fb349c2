// What `sightline run` and the host say to each other, as lines of JSON on an upgraded HTTP connection.

export const RUN_PATH = '/run';
export const RUN_UPGRADE = 'sightline-run/1';

export const MAX_LINE_LENGTH = 8000;
export const MAX_BATCH_LINES = 200;

export interface OutputLine {
  /** Counts from 1 for each command, so that the host can tell how many lines it has missed. */
  number: number;
  stream: 'stdout' | 'stderr';
  /** The line without colours or other control sequences. */
  text: string;
  /** When the line was read, in milliseconds since 1970. */
  at: number;
}

export type RunMessage =
  | { type: 'start'; command: string }
  | { type: 'output'; lines: OutputLine[] }
  /** Answers a `FlushRequest`, after all that the command had printed by then. */
  | { type: 'flushed'; id: number }
  /** `status` is the exit code, or the name of the signal that ended the command. */
  | { type: 'exit'; status: number | string };

export interface FlushRequest {
  type: 'flush';
  id: number;
}
