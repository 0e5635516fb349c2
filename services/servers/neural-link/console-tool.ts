import type { ConsoleLine } from '../../apps/bridge/console-log.ts';
import { clip, plural } from '../../base/text/text.ts';
import { NOTE_TOKENS, TokenBudget, tokensOf } from '../../base/text/token-budget.ts';
import type { Args } from '../../core/catalog/operations.ts';

type Shown = Omit<ConsoleLine, 'sessionId' | 'app'> & { count?: number };

/** The newest lines that match, and for a model as many of them as fit. */
export function selectLines(
  { lines, dropped }: { lines: readonly ConsoleLine[]; dropped: number },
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
  const asked = matches.slice(-limit).map(({ sessionId, app, ...line }): Shown => line);
  if (maxTokens === Infinity) {
    const [oldest] = lines;
    // A filtered list holds nothing but matches, since programs count it or test it for emptiness.
    const isAllAsked = !filter && !type && limit > matches.length && asked[0]?.seq === oldest?.seq;
    if (dropped === 0 || !oldest || !isAllAsked || since + 1 === oldest.seq) return asked;
    const message = `… ${plural(dropped, 'older line')} no longer kept.`;
    return [{ type: 'info', message, timestamp: oldest.timestamp, omitted: dropped }, ...asked];
  }

  const shown = newestThatFit(asked, maxTokens - NOTE_TOKENS);
  const omitted = asked.length - shown.reduce((sum, { count = 1 }) => sum + count, 0);
  const [first] = shown;
  if (!first || omitted === 0) return shown;
  const lost = dropped > 0 ? ` ${dropped} before those are no longer kept.` : '';
  const message = `… ${plural(omitted, 'older line')} left out: pass before: ${first.seq}, a filter or a larger maxTokens.${lost}`;
  return [{ type: 'info', message, timestamp: first.timestamp, omitted }, ...shown];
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
