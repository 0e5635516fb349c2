import type { Path } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { describeOpaque } from './describe.ts';
import { type Bag, isFunction, isObject, isPlain, unwrap } from './kinds.ts';
import { ABSENT, childOf } from './paths.ts';

export interface Difference {
  path: Path;
  before: unknown;
  after: unknown;
}

const MAX_DEPTH = 12;
const MAX_COMPARISONS = 200_000;
/** With more changed members than this, a list or object is reported as a whole. */
const MAX_PARTS = 8;

/** The smallest parts in which two values differ. Functions count as alike, as apps remake them all the time. */
export function differences(before: unknown, after: unknown, path: Path = []): Difference[] {
  let comparisons = 0;
  const open = new Set<unknown>();

  const compare = (older: unknown, newer: unknown, at: Path): Difference[] => {
    if (Object.is(older, newer) || (isFunction(older) && isFunction(newer)) || open.has(newer)) return [];
    const whole = [{ path: at, before: older, after: newer }];
    if (older instanceof Date && newer instanceof Date) return Object.is(+older, +newer) ? [] : whole;
    if (at.length - path.length > MAX_DEPTH || ++comparisons > MAX_COMPARISONS) return whole;
    if (isCollection(older) && isCollection(newer)) {
      return compare([...older], [...newer], at).length > 0 ? whole : [];
    }
    if (!isData(older) || !isData(newer) || Array.isArray(older) !== Array.isArray(newer)) return whole;

    open.add(newer);
    const parts = [...new Set([...Object.keys(older), ...Object.keys(newer)])].flatMap(
      (key) => attempt(() => compare(childOf(older, key), childOf(newer, key), [...at, key])) ?? [],
    );
    open.delete(newer);
    const shifted = Array.isArray(older) && older.length !== newer.length && !parts.every(isAddedOrRemoved);
    return at.length > 0 && (shifted || parts.length > MAX_PARTS) ? whole : parts;
  };
  return compare(before, after, path);
}

function isAddedOrRemoved({ before, after }: Difference): boolean {
  return before === ABSENT || after === ABSENT;
}

function isCollection(value: unknown): value is Iterable<unknown> {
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
    const value = attempt(() => unwrap(wrapped));
    if (!isObject(value)) return value;
    if (copies.has(value)) return copies.get(value);
    if (depth > MAX_DEPTH || copies.size > MAX_COPIES) return value;
    const inner = (member: unknown): unknown => copy(member, depth + 1);
    if (value instanceof Date) return new Date(value);
    if (value instanceof Set) return new Set([...value].map(inner));
    if (value instanceof Map) return new Map([...value].map(([key, member]) => [key, inner(member)]));
    if (!attempt(() => isData(value))) return value;
    const made = (Array.isArray(value) ? [] : {}) as Bag;
    copies.set(value, made);
    for (const key of Object.keys(value)) made[key] = inner(attempt(() => value[key]));
    return made;
  };
  return (value) => copy(value, 0);
}
