import type { Path } from '../core/adapter.ts';
import { listed, PageError } from '../core/errors.ts';
import { isPasswordField, MASK } from '../core/secrets.ts';
import { describeOpaque } from './describe.ts';
import { isImmutable, isMarked, withMember } from './immutable.ts';
import { type Bag, isFunction, isObject, isRef, unwrap } from './kinds.ts';
import { isLive, platformKind } from './live.ts';
import { isBox, isMobx, isObservable } from './mobx.ts';
import { dataOf, isUnknown, orComputed, peek, resolve } from './peek.ts';
import { ABSENT, Unknown } from './types.ts';

export { ABSENT };

/** The key under which an object's `toJSON()` is shown. */
export const JSON_KEY = '$json';

const PROTOTYPE_KEYS = ['__proto__', 'prototype', 'constructor'];

/** Reads `a.b.0` and `a.b[0]`. A backslash makes the next character part of the key. */
export function parsePath(text: string): Path {
  const keys = text.replace(/(?<!\\)\[(\d+)\]/g, '.$1').match(/(?:\\.|[^.])+/gs) ?? [];
  return keys.map((key) => key.replace(/\\(.)/gs, '$1'));
}

export function formatPath(path: Path): string {
  return path.map((key) => key.replace(/[.\\]|\[(?=\d+\])/g, '\\$&')).join('.');
}

/** A path names a Map's entry by its key, or by `#index` if the key is an object. */
export function pathKeyOf(mapKey: unknown, index: number): string {
  return isObject(mapKey) || isFunction(mapKey) ? `#${index}` : String(mapKey);
}

/** Uses the native iterator, because a subclass's own iterator would run the app's code. */
export function entriesOf(collection: Map<unknown, unknown> | Set<unknown>): [unknown, unknown][] {
  const { prototype } = collection instanceof Map ? Map : Set;
  return [...(prototype as Map<unknown, unknown>).entries.call(collection)];
}

function mapKeyFor(held: unknown, key: string): unknown {
  const map = dataOf(held);
  if (!(map instanceof Map) || Map.prototype.has.call(map, key)) return key;
  const entry = entriesOf(map).find(([candidate], at) => pathKeyOf(candidate, at) === key);
  return entry ? entry[0] : key;
}

/** Follows one key for a read. The result is not unwrapped, so it may be a ref or a proxy. */
export function childOf(held: unknown, key: string): unknown {
  const holder = dataOf(held);
  if (holder === ABSENT || holder == null) return ABSENT;
  if (holder instanceof Unknown)
    return new Unknown(holder.kind, holder.run && (() => childOf(resolve(holder), key)));
  if (holder instanceof Map && key !== 'size') {
    const mapKey = mapKeyFor(holder, key);
    return Map.prototype.has.call(holder, mapKey) ? Map.prototype.get.call(holder, mapKey) : ABSENT;
  }
  if (holder instanceof Set && key !== 'size')
    return childOf(
      entriesOf(holder).map(([item]) => item),
      key,
    );
  if (key === 'value' && isPasswordField(holder)) return MASK;
  const bag = Object(holder) as Bag;
  const toJSON = key === JSON_KEY && peek(bag, 'toJSON');
  return isFunction(toJSON) ? orComputed(new Unknown('toJSON'), toJSON, bag) : peek(bag, key);
}

/**
 * Follows one key for a write or a call. It runs getters and keeps proxies, so that the app sees
 * the change.
 */
export function liveChildOf(held: unknown, key: string): unknown {
  const holder = opened(held);
  if (!isObject(holder) || isCollection(holder) || key === JSON_KEY || isPasswordField(holder))
    return childOf(holder, key);
  if (holder instanceof Map && key !== 'size') {
    const mapKey = mapKeyFor(holder, key);
    return holder.has(mapKey) ? holder.get(mapKey) : ABSENT;
  }
  const value = holder[key];
  return value === undefined && !(key in holder) ? ABSENT : value;
}

function isCollection(value: unknown): boolean {
  return (
    isImmutable(value) ||
    value instanceof Set ||
    isMobx('ObservableMap', value) ||
    isMobx('ObservableSet', value)
  );
}

/** Unwraps a ref, a box or a getter as the app itself would, running its code if needed. */
export function opened(held: unknown): unknown {
  if (isUnknown(held) && held.run) return opened(held.run());
  if (isRef(held)) return held.value;
  return isBox(held) ? resolve(held) : held;
}

/** The data at a path, for a read. */
export function valueAt(root: unknown, path: Path): unknown {
  return dataOf(path.reduce(childOf, root));
}

/**
 * Returns the original object at a path, for undo to restore. It runs getters, so reads must not
 * use it.
 */
export function storedAt(root: unknown, path: Path): unknown {
  return resolve(path.reduce(childOf, root));
}

/**
 * Whether an object belongs to the browser or the framework, so that a path through it would leave
 * the app's data.
 */
export function isMachinery(value: unknown): boolean {
  return isObject(value) && (platformKind(value) ?? describeOpaque(value)) !== undefined;
}

/**
 * A write may add the last key of a path but not its parents, because that would hide a misspelt
 * path.
 */
export function checkWritable(root: unknown, path: Path, runsGetters: boolean): void {
  const refuse = (cause: string, hint: string): never => {
    throw new PageError('INVALID_ARGUMENT', `Cannot write "${formatPath(path)}": ${cause}.`, hint);
  };
  const last = path.at(-1) ?? refuse('the path is empty', 'Name a key.');
  if (path.some((key) => PROTOTYPE_KEYS.includes(key))) refuse('it leads to a prototype', 'Write data only.');
  let held = root;
  let holder = dataOf(root);
  for (const [depth, key] of path.slice(0, -1).entries()) {
    held = runsGetters ? storedAt(holder, [key]) : unwrap(childOf(holder, key));
    const next = dataOf(held);
    if (next instanceof Unknown) {
      if (runsGetters) refuse(`it leads into a ${next.kind}`, 'Write that value as a whole.');
      return;
    }
    const place = formatPath(path.slice(0, depth + 1));
    if (isMachinery(next)) refuse(`"${place}" belongs to the browser or the framework`, 'Write data only.');
    if (!isObject(next)) {
      const keys = isObject(holder) ? listed(Object.keys(holder)) : 'none';
      if (next === ABSENT) refuse(`there is no "${place}"`, `The keys at that level are: ${keys}.`);
      refuse(`"${place}" is not an object`, `Write "${place}" as a whole.`);
    }
    holder = next;
  }
  if (isMarked('RECORD', held) && !held._keys?.includes(last))
    refuse('the Record has no such field', `Its fields are: ${listed(held._keys ?? [])}.`);
  if (holder instanceof Set || holder instanceof Date) refuse('its holder has no keys', 'Write it whole.');
  if (Array.isArray(holder) && !(/^\d+$/.test(last) && Number(last) <= holder.length)) {
    refuse(`the list has ${holder.length} items`, `Use an index up to ${holder.length}, or write it whole.`);
  }
}

/**
 * Path keys are strings, so a new key is converted to a number if all the Map's keys are numbers.
 */
function newKeyFor(held: unknown, key: string): unknown {
  const map = dataOf(held);
  const isNumeric =
    map instanceof Map && map.size > 0 && entriesOf(map).every(([known]) => typeof known === 'number');
  return isNumeric && String(Number(key)) === key ? Number(key) : mapKeyFor(map, key);
}

export function assignChild(holder: unknown, key: string, value: unknown): void {
  if (holder instanceof Map || isMobx('ObservableMap', holder)) {
    const map = holder as Map<unknown, unknown>;
    if (value === ABSENT) map.delete(mapKeyFor(holder, key));
    else map.set(newKeyFor(holder, key), value);
  } else if (value !== ABSENT) (holder as Bag)[key] = value;
  else if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else Reflect.deleteProperty(holder as object, key);
}

/**
 * Returns a copy with one value changed and the rest shared, as React and Redux need. Inside an
 * object that `isLive`, the change is made in place.
 */
export function withValueAt(root: unknown, path: Path, value: unknown, inPlace = false): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value === ABSENT ? undefined : value;
  if (isRef(root)) {
    root.value = withValueAt(root.value, path, value, inPlace);
    return root;
  }
  if (isImmutable(root)) {
    const collection = unwrap(root) as typeof root;
    const next = rest.length === 0 ? value : withValueAt(childOf(collection, key), rest, value);
    const isList = Array.isArray(dataOf(collection));
    return withMember(collection, isList ? Number(key) : newKeyFor(collection, key), next, next === ABSENT);
  }
  const stays = isObservable(root) || (inPlace ? !Object.isFrozen(root) : isLive(root));
  const holder = stays ? root : shallowCopy(root);
  const child = liveChildOf(root, key);
  const next = rest.length === 0 ? value : withValueAt(child, rest, value, stays);
  if (rest.length === 0 || next !== child) assignChild(holder, key, next);
  return holder;
}

export function shallowCopy(value: unknown): unknown {
  if (isMobx('ObservableMap', value) || isMobx('ObservableSet', value)) return dataOf(value);
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (Array.isArray(value)) return value.slice();
  if (!isObject(value)) return {};
  return Object.setPrototypeOf({ ...value }, Object.getPrototypeOf(value) as object | null);
}
