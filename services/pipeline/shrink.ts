import { clip } from '../support/text.ts';

/** Below this many characters, a member says too little to be worth listing. */
const SMALLEST_SHARE = 40;

/**
 * Cuts a JSON value to about `budget` characters. Lists keep their first items whole, the members of an
 * object share the room evenly, and each cut leaves a marker in place that says how much is missing.
 */
export function shrink(value: unknown, budget: number, sizes = new WeakMap<object, number>()): unknown {
  if (sizeOf(value, sizes) <= Math.max(budget, SMALLEST_SHARE)) return value;
  if (typeof value === 'string') return clip(value, Math.max(budget - SMALLEST_SHARE, SMALLEST_SHARE));
  if (Array.isArray(value)) return shrinkList(value, budget, sizes);
  return shrinkObject(value as object, budget, sizes);
}

function shrinkList(items: unknown[], budget: number, sizes: WeakMap<object, number>): unknown[] {
  const kept: unknown[] = [];
  let room = budget;
  for (const item of items) {
    const size = sizeOf(item, sizes) + 1;
    if (size > room) {
      // Part of a large item is worth more than the room left empty.
      if (room > Math.max(budget / 4, SMALLEST_SHARE)) kept.push(shrink(item, room, sizes));
      break;
    }
    kept.push(item);
    room -= size;
  }
  return kept.length < items.length ? [...kept, `… ${items.length - kept.length} more items`] : kept;
}

function shrinkObject(object: object, budget: number, sizes: WeakMap<object, number>): object {
  const all: [string, unknown][] = Object.entries(object);
  const members: { key: string; value: unknown; size: number }[] = [];
  let room = budget;
  let promised = 0;
  for (const [key, value] of all) {
    const size = sizeOf(value, sizes);
    promised += key.length + 4 + Math.min(size, SMALLEST_SHARE);
    if (promised > budget) break;
    room -= key.length + 4;
    members.push({ key, value, size });
  }

  members
    .toSorted((a, b) => a.size - b.size)
    .forEach((member, index) => {
      member.value = shrink(member.value, room / (members.length - index), sizes);
      room -= sizeOf(member.value, sizes);
    });

  const kept = Object.fromEntries(members.map(({ key, value }) => [key, value]));
  return members.length < all.length ? { ...kept, '…': `${all.length - members.length} more keys` } : kept;
}

function sizeOf(value: unknown, sizes: WeakMap<object, number>): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return String(value).length;
  let size = sizes.get(value);
  if (size === undefined) {
    size = 2;
    if (Array.isArray(value)) for (const item of value) size += sizeOf(item, sizes) + 1;
    else for (const [key, member] of Object.entries(value)) size += key.length + 4 + sizeOf(member, sizes);
    sizes.set(value, size);
  }
  return size;
}
