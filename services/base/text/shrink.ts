import { keysOf, sizeOf } from '../json/json.ts';
import { clip } from './text.ts';

/** Below this many characters, a member says too little to be worth listing. */
const SMALLEST_SHARE = 40;

/**
 * Cuts a JSON value to about `budget` characters. Lists keep their first items whole, the members of an
 * object share the room evenly, and each cut leaves a marker in place that says how much is missing.
 * The work grows with the budget, and not with the value.
 */
export function shrink(value: unknown, budget: number): unknown {
  const limit = Math.max(budget, SMALLEST_SHARE);
  if (sizeOf(value, limit) <= limit) return value;
  if (typeof value === 'string') return clip(value, Math.max(budget - SMALLEST_SHARE, SMALLEST_SHARE));
  if (Array.isArray(value)) return shrinkList(value, budget);
  return shrinkObject(value as object, budget);
}

function shrinkList(items: unknown[], budget: number): unknown[] {
  const kept: unknown[] = [];
  let room = budget;
  for (const item of items) {
    const size = sizeOf(item, room) + 1;
    if (size > room) {
      // If much room is left, the next item is included in part.
      if (room > Math.max(budget / 4, SMALLEST_SHARE)) kept.push(shrink(item, room));
      break;
    }
    kept.push(item);
    room -= size;
  }
  return kept.length < items.length ? [...kept, `… ${items.length - kept.length} more items`] : kept;
}

function shrinkObject(object: object, budget: number): object {
  const all = keysOf(object);
  const members: { key: string; value: unknown; size: number }[] = [];
  let room = budget;
  let promised = 0;
  for (const key of all) {
    const value = (object as Record<string, unknown>)[key];
    // When there are many members, each gets a small share, so a large one need not be measured in full.
    const size = sizeOf(value, Math.max(Math.min(budget, (8 * budget) / all.length), SMALLEST_SHARE));
    promised += key.length + 4 + Math.min(size, SMALLEST_SHARE);
    if (promised > budget) break;
    room -= key.length + 4;
    members.push({ key, value, size });
  }

  members
    .toSorted((a, b) => a.size - b.size)
    .forEach((member, index) => {
      member.value = shrink(member.value, room / (members.length - index));
      room -= sizeOf(member.value, budget);
    });

  const kept = Object.fromEntries(members.map(({ key, value }) => [key, value]));
  return members.length < all.length ? { ...kept, '…': `${all.length - members.length} more keys` } : kept;
}
