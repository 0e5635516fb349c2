import { isRecord } from '../../../base/json/json.ts';
import { estimateTokens, fitsTokens } from '../../../base/text/tokens.ts';
import type { Values } from './app.ts';

/** Left for the fields around a list, and for the note on what is missing. */
const FRAME_TOKENS = 80;
const BULK = ['vdom', 'vnode', 'listeners', 'remote', 'pipeline', 'align', 'keys'];

export function fits(value: unknown, maxTokens: number): boolean {
  return maxTokens === Infinity || fitsTokens(JSON.stringify(value), maxTokens - FRAME_TOKENS);
}

/** As many of the first items as fit, and at least one. */
export function leading<Item>(items: Item[], maxTokens: number): Item[] {
  if (maxTokens === Infinity) return items;
  let room = maxTokens - FRAME_TOKENS;
  const end = items.findIndex((item) => (room -= estimateTokens(JSON.stringify(item)) + 1) < 0);
  return end < 0 ? items : items.slice(0, Math.max(1, end));
}

/** A snapshot without its render trees, wiring and empty values, and with other instances by name only. */
export function slim(snapshot: Values): Values {
  const isEmpty = (value: unknown) =>
    value === null || (typeof value === 'object' && Object.keys(value).length === 0);
  const byName = (value: unknown) =>
    isInstance(value) ? { className: value.className, id: value.id } : value;
  return Object.fromEntries(
    Object.entries(snapshot).flatMap(([key, value]) =>
      BULK.includes(key) || isEmpty(value) ? [] : [[key, byName(value)]],
    ),
  );
}

export function isInstance(value: unknown): value is Values & { className: string; id: string } {
  return isRecord(value) && typeof value.className === 'string' && typeof value.id === 'string';
}
