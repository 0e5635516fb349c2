import type { ShownLine } from '../../../electron/features/console.ts';

export const MAX_ROWS = 5000;
const MAX_CHARACTERS = 4_000_000;
/** This many errors outlast the rows around them. */
const MAX_OLDER_ERRORS = 200;

export interface ConsoleRow extends ShownLine {
  repeats: number;
  lastSeq: number;
}

function isRepeat(a: ShownLine, b: ShownLine): boolean {
  return (
    a.message === b.message &&
    a.type === b.type &&
    a.sessionId === b.sessionId &&
    a.stack === b.stack &&
    a.callStack === b.callStack
  );
}

/** Adds lines, folding each repeat into the row before it, and drops the oldest rows past the limits. */
export function appendFolded(rows: readonly ConsoleRow[], lines: ShownLine[]): ConsoleRow[] {
  const all = [...rows];
  for (const line of lines) {
    const last = all.at(-1);
    if (last && isRepeat(last, line))
      all[all.length - 1] = {
        ...last,
        repeats: last.repeats + 1,
        timestamp: line.timestamp,
        lastSeq: line.seq,
      };
    else all.push({ ...line, repeats: 1, lastSeq: line.seq });
  }

  let room = MAX_CHARACTERS;
  const lastDropped = all.findLastIndex(
    ({ message, stack = '' }) => (room -= message.length + stack.length) < 0,
  );
  const firstKept = Math.max(lastDropped + 1, all.length - MAX_ROWS);
  const olderErrors = all.slice(0, firstKept).filter(({ type }) => type === 'error');
  return [...olderErrors.slice(-MAX_OLDER_ERRORS), ...all.slice(firstKept)];
}
