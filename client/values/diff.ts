import type { Path } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { describeOpaque } from './describe.ts';
import { isImmutable } from './immutable.ts';
import { type Bag, isFunction, isObject, isPlain, unwrap } from './kinds.ts';
import { isObservable } from './mobx.ts';
import { ABSENT, entriesOf, pathKeyOf } from './paths.ts';
import { dataOf, mapViews, peek } from './peek.ts';
import { Unknown } from './types.ts';

export interface Difference {
  path: Path;
  before: unknown;
  after: unknown;
}

type Collection = Map<unknown, unknown> | Set<unknown>;

const MAX_DEPTH = 12;
const MAX_COMPARISONS = 200_000;
/** With more changed members than this, a list or object is reported as a whole. */
const MAX_PARTS = 8;

/**
 * Lists the smallest parts in which two values differ. All functions count as equal, because apps
 * recreate them constantly. A value that is unknown on either side is skipped.
 */
export function differences(before: unknown, after: unknown, path: Path = []): Difference[] {
  let comparisons = 0;
  const open = new Set<unknown>();

  const compare = (heldBefore: unknown, heldAfter: unknown, at: Path): Difference[] => {
    if (Object.is(heldBefore, heldAfter)) return [];
    const [older, newer] = [dataOf(heldBefore), dataOf(heldAfter)];
    if (Object.is(older, newer) || (isFunction(older) && isFunction(newer)) || open.has(newer)) return [];
    if (older instanceof Unknown || newer instanceof Unknown) return [];
    const whole = [{ path: at, before: older, after: newer }];
    if (older instanceof Date && newer instanceof Date) return Object.is(+older, +newer) ? [] : whole;
    if (at.length - path.length > MAX_DEPTH || ++comparisons > MAX_COMPARISONS) return whole;
    if (isCollection(older) && isCollection(newer)) {
      if (!mapViews.has(newer))
        return compare(entriesOf(older), entriesOf(newer), at).length > 0 ? whole : [];
      const parts = compare(byPathKey(older), byPathKey(newer), at);
      return parts[0]?.path === at ? whole : parts;
    }
    if (!isData(older) || !isData(newer) || Array.isArray(older) !== Array.isArray(newer)) return whole;

    open.add(newer);
    const parts: Difference[] = [];
    const compareAt = (key: string): void => {
      const [first, second] = [attempt(() => peek(older, key)), attempt(() => peek(newer, key))];
      if (Object.is(first, second)) return;
      for (const part of attempt(() => compare(first, second, [...at, key])) ?? []) parts.push(part);
    };
    if (Array.isArray(older) && Array.isArray(newer)) {
      for (let index = 0; index < Math.max(older.length, newer.length); index++)
        if (older[index] !== newer[index] || index in older !== index in newer) compareAt(String(index));
    } else for (const key of new Set([...Object.keys(older), ...Object.keys(newer)])) compareAt(key);
    open.delete(newer);
    const shifted = Array.isArray(older) && older.length !== newer.length && !parts.every(isAddedOrRemoved);
    return at.length > 0 && (shifted || parts.length > MAX_PARTS) ? whole : parts;
  };
  return compare(before, after, path);
}

function isAddedOrRemoved({ before, after }: Difference): boolean {
  return before === ABSENT || after === ABSENT;
}

function byPathKey(map: Collection): Bag {
  return Object.fromEntries(entriesOf(map).map(([key, value], index) => [pathKeyOf(key, index), value]));
}

function isCollection(value: unknown): value is Collection {
  return value instanceof Map || value instanceof Set;
}

function isData(value: unknown): value is Bag {
  return Array.isArray(value) || (isPlain(value) && describeOpaque(value) === undefined);
}

const MAX_COPIES = 100_000;

/** Copies state that is changed in place, for comparing later. One copier copies a shared object once. */
export function createCopier(): (value: unknown) => unknown {
  const copies = new Map<unknown, unknown>();
  const copy = (wrapped: unknown, depth: number): unknown => {
    if (Object(wrapped) !== wrapped) return wrapped;
    const held = attempt(() => unwrap(wrapped));
    // Immutable.js needs no copy, and MobX's stores make their own.
    if (!isObject(held) || attempt(() => isImmutable(held) || isObservable(held)) !== false) return held;
    const value = dataOf(held) as Bag;
    if (copies.has(value)) return copies.get(value);
    if (depth > MAX_DEPTH || copies.size > MAX_COPIES) return value;
    const inner = (member: unknown): unknown => copy(member, depth + 1);
    if (value instanceof Date) return new Date(value);
    if (value instanceof Set) return new Set(entriesOf(value).map(([item]) => inner(item)));
    if (value instanceof Map) return new Map(entriesOf(value).map(([key, member]) => [key, inner(member)]));
    if (!attempt(() => isData(value))) return value;
    const made = (Array.isArray(value) ? [] : {}) as Bag;
    copies.set(value, made);
    for (const key of Object.keys(value)) made[key] = inner(attempt(() => peek(value, key)));
    return made;
  };
  return (value) => copy(value, 0);
}
