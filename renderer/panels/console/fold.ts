import type { ConsoleLine } from '../../../services/apps/bridge/console-log.ts';

export const MAX_ROWS = 5000;
const MAX_CHARACTERS = 4_000_000;

export interface ConsoleRow extends ConsoleLine {
  repeats: number;
  lastSeq: number;
}

function isRepeat(a: ConsoleLine, b: ConsoleLine): boolean {
  return a.message === b.message && a.type === b.type && a.sessionId === b.sessionId && a.stack === b.stack;
}

/** Adds lines, folding each repeat into the row before it, and drops the oldest rows past the limits. */
export function appendFolded(rows: readonly ConsoleRow[], lines: ConsoleLine[]): ConsoleRow[] {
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
  return all.slice(Math.max(lastDropped + 1, all.length - MAX_ROWS));
}
