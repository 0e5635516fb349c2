import type { Path } from '../core/adapter.ts';
import { listed, PageError } from '../core/errors.ts';
import { isPasswordField, MASK } from '../core/secrets.ts';
import { describeOpaque } from './describe.ts';
import { type Bag, isFunction, isObject, isRef, unwrap } from './kinds.ts';
import { isLive, platformKind } from './live.ts';

/** Stands for a key that does not exist, which is not the same as one that holds undefined. */
export const ABSENT = Symbol('absent');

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

/** A Map's entry goes by its key, or by `#index` where the key is an object. */
export function pathKeyOf(mapKey: unknown, index: number): string {
  return isObject(mapKey) || isFunction(mapKey) ? `#${index}` : String(mapKey);
}

function mapKeyFor(map: Map<unknown, unknown>, key: string): unknown {
  if (map.has(key)) return key;
  const keys = [...map.keys()];
  const index = keys.findIndex((candidate, at) => pathKeyOf(candidate, at) === key);
  return index === -1 ? key : keys[index];
}

/** One step down. It keeps Vue's proxies, through which writes must go. */
export function childOf(holder: unknown, key: string): unknown {
  if (holder instanceof Map && key !== 'size') {
    const mapKey = mapKeyFor(holder, key);
    return holder.has(mapKey) ? holder.get(mapKey) : ABSENT;
  }
  if (holder instanceof Set && key !== 'size') return childOf([...holder], key);
  if (holder === ABSENT || holder == null) return ABSENT;
  if (key === 'value' && isPasswordField(holder)) return MASK;
  const bag = Object(holder) as Bag;
  if (key === JSON_KEY && isFunction(bag.toJSON)) return bag.toJSON();
  const value = bag[key];
  return value === undefined && !(key in bag) ? ABSENT : value;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((holder, key) => unwrap(childOf(holder, key)), unwrap(root));
}

/** An object through which a path would lead out of the app's data, to the whole page. */
export function isMachinery(value: unknown): boolean {
  return isObject(value) && (platformKind(value) ?? describeOpaque(value)) !== undefined;
}

/** A write may add a last key, but not the objects that lead to it: that would hide a misspelt path. */
export function checkWritable(root: unknown, path: Path): void {
  const refuse = (cause: string, hint: string): never => {
    throw new PageError('INVALID_ARGUMENT', `Cannot write "${formatPath(path)}": ${cause}.`, hint);
  };
  const last = path.at(-1) ?? refuse('the path is empty', 'Name a key.');
  if (path.some((key) => PROTOTYPE_KEYS.includes(key))) refuse('it leads to a prototype', 'Write data only.');
  let holder = unwrap(root);
  for (const [depth, key] of path.slice(0, -1).entries()) {
    const next = unwrap(childOf(holder, key));
    const place = formatPath(path.slice(0, depth + 1));
    if (isMachinery(next)) refuse(`"${place}" belongs to the browser or the framework`, 'Write data only.');
    if (!isObject(next)) {
      const keys = isObject(holder) ? listed(Object.keys(holder)) : 'none';
      if (next === ABSENT) refuse(`there is no "${place}"`, `The keys at that level are: ${keys}.`);
      refuse(`"${place}" is not an object`, `Write "${place}" as a whole.`);
    }
    holder = next;
  }
  if (holder instanceof Set || holder instanceof Date) refuse('its holder has no keys', 'Write it whole.');
  if (Array.isArray(holder) && !(/^\d+$/.test(last) && Number(last) <= holder.length)) {
    refuse(`the list has ${holder.length} items`, `Use an index up to ${holder.length}, or write it whole.`);
  }
}

export function assignChild(holder: unknown, key: string, value: unknown): void {
  if (holder instanceof Map) {
    if (value === ABSENT) holder.delete(mapKeyFor(holder, key));
    else holder.set(mapKeyFor(holder, key), value);
  } else if (value !== ABSENT) (holder as Bag)[key] = value;
  else if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else Reflect.deleteProperty(holder as object, key);
}

/**
 * A copy with one value changed, sharing all the rest, as React and Redux need. From a live object down, the
 * change is made in place.
 */
export function withValueAt(root: unknown, path: Path, value: unknown, inPlace = false): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value === ABSENT ? undefined : value;
  if (isRef(root)) {
    root.value = withValueAt(root.value, path, value, inPlace);
    return root;
  }
  const stays = inPlace ? !Object.isFrozen(root) : isLive(root);
  const holder = stays ? root : shallowCopy(root);
  const child = childOf(root, key);
  const next = rest.length === 0 ? value : withValueAt(child, rest, value, stays);
  if (rest.length === 0 || next !== child) assignChild(holder, key, next);
  return holder;
}

export function shallowCopy(value: unknown): unknown {
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (Array.isArray(value)) return value.slice();
  if (!isObject(value)) return {};
  return Object.setPrototypeOf({ ...value }, Object.getPrototypeOf(value) as object | null);
}
