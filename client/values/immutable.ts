// Reads and writes the collections of Immutable.js 4 and 5 through their public methods.
import { unproxied } from './proxies.ts';
import { isObject, Unknown } from './types.ts';

export interface Immutable {
  /** A Record's fields. */
  _keys?: string[];
  /** Set while `withMutations` changes it in place. */
  __ownerID?: object;
  get(key: unknown): unknown;
  set(key: unknown, value: unknown): Immutable;
  remove(key: unknown): Immutable;
  clear(): Immutable;
  concat(...more: unknown[]): Immutable;
  toSeq(): { toList(): Immutable; toMap(): Immutable; toSet(): Immutable };
  entries(): Iterable<[unknown, unknown]>;
  values(): Iterable<unknown>;
}

const views = new WeakMap<object, unknown>();

/** Whether the value has a mark of Immutable.js, such as `KEYED` or `RECORD`. */
export function isMarked(mark: string, value: unknown): value is Immutable {
  return isObject(value) && unproxied(value)[`@@__IMMUTABLE_${mark}__@@`] === true;
}

export function isImmutable(value: unknown): value is Immutable {
  return isMarked('ITERABLE', value) || isMarked('RECORD', value);
}

/** One level of a collection as a plain object, an array, a Map or a Set. */
export function plainViewOf(collection: Immutable): unknown {
  const view = views.get(collection) ?? convert(collection);
  if (!collection.__ownerID) views.set(collection, view);
  return view;
}

function convert(collection: Immutable): unknown {
  const has = (mark: string): boolean => isMarked(mark, collection);
  if (has('SEQ')) return new Unknown('lazy Seq');
  if (has('RECORD'))
    return Object.fromEntries((collection._keys ?? []).map((key) => [key, collection.get(key)]));
  if (has('SET')) return new Set(collection.values());
  if (!has('KEYED')) {
    const items = [...collection.values()];
    return Object.defineProperty(items, 'size', { value: items.length });
  }
  const entries = [...collection.entries()];
  // An object would put keys such as "7" first, and turn other keys into text.
  const fitsObject = entries.every(
    ([key]) => typeof key === 'string' && !(has('ORDERED') && /^\d+$/.test(key)),
  );
  return fitsObject ? Object.fromEntries(entries) : new Map(entries);
}

/**
 * Returns a copy of the same type with one member set or removed. A Stack has no `set`, so it is
 * rebuilt.
 */
export function withMember(collection: Immutable, key: unknown, value: unknown, remove: boolean): Immutable {
  const isStack = (): boolean => isMarked('STACK', collection);
  if (!isStack()) return remove ? collection.remove(key) : collection.set(key, value);
  const list = withMember(collection.toSeq().toList(), key, value, remove);
  return collection.clear().concat(list);
}
