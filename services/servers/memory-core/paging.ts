import { estimateTokens } from '../../base/text/tokens.ts';

/** For the fields of a reply around its list. */
export const ENVELOPE_TOKENS = 80;

/** The first items that fit a reply, and always one. */
export function fitting<Item>(items: Item[], maxTokens: number): Item[] {
  if (maxTokens === Infinity) return items;
  let room = maxTokens - ENVELOPE_TOKENS;
  const end = items.findIndex((item) => (room -= estimateTokens(JSON.stringify(item)) + 1) < 0);
  return end === -1 ? items : items.slice(0, Math.max(1, end));
}

export function pageFacts(page: unknown[], offset: number, total: number) {
  const end = offset + page.length;
  return { count: page.length, total, ...(end < total && { nextOffset: end }) };
}
