import type { ConsoleLine, Dropped } from '../../apps/bridge/console-log.ts';
import { clip, plural } from '../../base/text/text.ts';
import { NOTE_TOKENS, TokenBudget, tokensOf } from '../../base/text/token-budget.ts';
import type { Args } from '../../core/catalog/operations.ts';

type Shown = Omit<ConsoleLine, 'sessionId' | 'app' | 'callStack'> & { count?: number };

/** The newest lines that match, and for a model as many of them as fit. */
export function selectLines(
  { lines, dropped }: { lines: readonly ConsoleLine[]; dropped: Dropped },
  {
    filter = '',
    type,
    since = 0,
    before = Infinity,
    limit = Infinity,
  }: Args<'neural-link', 'get_console_logs'>,
  maxTokens: number,
): Record<string, unknown>[] {
  const wanted = filter.toLowerCase();
  const matches = lines.filter(
    (line) =>
      line.seq > since &&
      line.seq < before &&
      (type ?? line.type) === line.type &&
      line.message.toLowerCase().includes(wanted),
  );
  const asked = matches.slice(-limit).map(({ sessionId, app, callStack, ...line }): Shown => line);
  // Dropped lines matter only if the reply would have reached back to them.
  const lost = matches.length < limit ? countDropped(dropped, type, since) : 0;
  const shown = maxTokens === Infinity ? asked : newestThatFit(asked, maxTokens - NOTE_TOKENS);
  const leftOut = asked.length - shown.reduce((sum, { count = 1 }) => sum + count, 0);
  const timestamp = (shown[0] ?? lines[0])?.timestamp;
  if (leftOut > 0) {
    const earlier = lost > 0 ? ` ${lost} before those are no longer kept.` : '';
    const errors = type ? 0 : asked.slice(0, leftOut).filter((line) => line.type === 'error').length;
    const among = errors > 0 ? ` They include ${plural(errors, 'error')}: pass type: "error".` : '';
    const message = `… ${plural(leftOut, 'older line')} left out: pass before: ${shown[0]?.seq}, a filter or a larger maxTokens.${among}${earlier}`;
    return [{ type: 'info', message, timestamp, omitted: leftOut }, ...shown];
  }
  if (lost === 0) return shown;
  const doubt = filter || since > 0 || before < Infinity ? ', of which some may have matched' : '';
  const message = `… ${plural(lost, 'older line')} no longer kept${doubt}.`;
  return [{ type: 'info', message, timestamp, omitted: lost }, ...shown];
}

/** Leaves out the types of which no dropped line can match, so that a search for errors can come back empty. */
export function countDropped(dropped: Dropped, type?: string, since = 0): number {
  return Object.entries(dropped)
    .filter(([name, { lastSeq }]) => (type ?? name) === name && lastSeq > since)
    .reduce((sum, [, { count }]) => sum + count, 0);
}

/** Repeats are folded only when there is no room for them. */
function newestThatFit(lines: Shown[], room: number): Shown[] {
  if (lines.length < room / 10 && tokensOf(lines) <= room) return lines;
  const shown: Shown[] = [];
  const budget = new TokenBudget(room);
  for (const line of lines.toReversed()) {
    const later = shown.at(-1);
    const brief = {
      ...line,
      message: clip(line.message, room),
      stack: line.stack && clip(line.stack, room / 3),
    };
    if (later?.message === brief.message && later.type === line.type) {
      Object.assign(later, { seq: line.seq, count: (later.count ?? 1) + 1 });
      continue;
    }
    if (!budget.admits(brief, 5)) break;
    shown.push(brief);
  }
  return shown.reverse();
}
