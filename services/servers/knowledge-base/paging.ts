import { estimateTokens } from '../../base/text/tokens.ts';

/** Room for the reply's own fields, and for a note on what was left out. */
const RESERVE = 60;

/** The first items that fit a reply beside `rest`; at least one. */
export function fitItems<Item>(items: Iterable<Item>, rest: object, maxTokens: number): Item[] {
  if (maxTokens === Infinity) return [...items];
  let room = maxTokens - RESERVE - estimateTokens(JSON.stringify(rest));
  const kept: Item[] = [];
  for (const item of items) {
    room -= estimateTokens(JSON.stringify(item)) + 1;
    if (room < 0 && kept.length > 0) break;
    kept.push(item);
  }
  return kept;
}
