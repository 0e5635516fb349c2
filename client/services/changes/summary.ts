// Says how a value changed in as few words as a model needs.
import type { Path } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { describeOpaque } from '../../values/describe.ts';
import { type Difference, differences } from '../../values/diff.ts';
import { type Bag, isFunction, isObject, isPlain } from '../../values/kinds.ts';
import { childOf, formatPath } from '../../values/paths.ts';
import { dataOf } from '../../values/peek.ts';
import { Serializer } from '../../values/serialize.ts';

export interface ShortChange {
  path: string;
  before: unknown;
  after: unknown;
}

/** With more changes than these, a list or an object is summed up as a whole. */
const MAX_LIST_CHANGES = 2;
const MAX_OBJECT_CHANGES = 8;
const MAX_DEPTH = 6;
const MAX_COMPARISONS = 100_000;
const MAX_CHARACTERS = 48;
const KEY_CHARACTERS = 32;
const SHOWN = { depth: 3, items: 8, text: Infinity };

/** As `differences`, but it stops reading a list as soon as that is to be summed up. */
export function mainDifferences(before: unknown, after: unknown, path: Path): Difference[] {
  let comparisons = 0;
  const compare = (heldBefore: unknown, heldAfter: unknown, at: Path): Difference[] => {
    if (Object.is(heldBefore, heldAfter)) return [];
    const [older, newer] = [dataOf(heldBefore), dataOf(heldAfter)];
    const whole = [{ path: at, before: older, after: newer }];
    if (++comparisons > MAX_COMPARISONS) return whole;
    const isList = Array.isArray(older) && Array.isArray(newer);
    if (at.length > MAX_DEPTH || !(isList || (isRecord(older) && isRecord(newer))))
      return differences(older, newer, at).filter(isAboutData);

    const limit = isList ? MAX_LIST_CHANGES : at.length === 0 ? Infinity : MAX_OBJECT_CHANGES;
    const keys = isList
      ? (older.length > newer.length ? older : newer).keys()
      : new Set([...Object.keys(older as Bag), ...Object.keys(newer as Bag)]);
    const parts: Difference[] = [];
    for (const key of keys) {
      const name = String(key);
      const inner = attempt(() => compare(childOf(older, name), childOf(newer, name), [...at, name])) ?? [];
      // Items that have only moved up or down are not changed ones.
      const hasShifted = isList && older.length !== newer.length && name in older && name in newer;
      if (parts.push(...inner) > limit || (hasShifted && inner.length > 0)) return whole;
    }
    return parts;
  };
  return compare(before, after, path);
}

function isRecord(value: unknown): boolean {
  return isPlain(value) && attempt(() => describeOpaque(value)) === undefined;
}

/** Elements, markup and functions that are kept in state say nothing to a reader. */
function isAboutData({ before, after }: Difference): boolean {
  const isPlumbing = (value: unknown): boolean =>
    isFunction(value) || (isObject(value) && /^[<[]/.test(attempt(() => describeOpaque(value)) ?? ''));
  return !isPlumbing(before) && !isPlumbing(after);
}

export function shortChange({ path, before, after }: Difference): ShortChange {
  const [was, is] = [shortValue(before, path), shortValue(after, path)];
  const looksAlike = JSON.stringify(was) === JSON.stringify(is);
  const changed =
    typeof is === 'string'
      ? is.replace(/\]$/, isReordering(before, after) ? ', reordered]' : ', changed]')
      : is;
  return { path: formatPath(path), before: was, after: looksAlike ? changed : is };
}

function isReordering(before: unknown, after: unknown): boolean {
  if (!Array.isArray(before) || !Array.isArray(after)) return false;
  const itemsOf = (list: unknown[]): unknown[] => Object.keys(list).map((key) => childOf(list, key));
  const [older, newer] = [new Set(itemsOf(before)), new Set(itemsOf(after))];
  return (
    older.size === before.length && newer.size === older.size && [...newer].every((item) => older.has(item))
  );
}

/** A text is given whole or not at all, since the host could not mask a part of a secret. */
function shortValue(value: unknown, path: Path): unknown {
  const whole = wholeIfShort(value, path);
  if (whole) return whole.shown;
  if (typeof value === 'string') return `[${value.length} characters]`;
  if (Array.isArray(value)) return `[${value.length} ${value.length === 1 ? 'item' : 'items'}]`;
  const outline = new Serializer({ ...SHOWN, depth: 0 }).show(value);
  return (
    (isPlain(value) && firstFields(value, path)) ||
    (typeof outline === 'string' ? outline.replace(/: \.\]$/, ']') : outline)
  );
}

function wholeIfShort(value: unknown, path: Path): { shown: unknown } | undefined {
  // The serializer gives up early on a large value, by throwing.
  const whole = attempt(() => ({ shown: new Serializer(SHOWN, MAX_CHARACTERS * 2).show(value, path) }));
  return whole && JSON.stringify([whole.shown]).length <= MAX_CHARACTERS ? whole : undefined;
}

/** An object's first short fields, such as its id and name, are what a reader knows it by. */
function firstFields(value: Bag, path: Path): Bag | undefined {
  const keys = Object.keys(value);
  const fields: Bag = {};
  for (const key of keys.slice(0, SHOWN.items)) {
    const { shown } = attempt(() => wholeIfShort(childOf(value, key), [...path, key])) ?? {};
    const fits = JSON.stringify({ ...fields, [key]: shown }).length <= KEY_CHARACTERS;
    if (shown !== undefined && !isObject(shown) && fits) fields[key] = shown;
  }
  const count = Object.keys(fields).length;
  return count > 0 ? { ...fields, '…': `${keys.length - count} more` } : undefined;
}
