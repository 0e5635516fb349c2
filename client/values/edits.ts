import type { Edit } from '../core/adapter.ts';
import { isImmutable } from './immutable.ts';
import { isObject, isReactive, isRef } from './kinds.ts';
import { ABSENT, assignChild, liveChildOf, shallowCopy, withValueAt } from './paths.ts';

export function withEdits(root: unknown, edits: Edit[], inPlace = false): unknown {
  return edits.reduce((edited, { path, value }) => withValueAt(edited, path, value, inPlace), root);
}

/** Groups edits by their first key, and removes that key from their paths. */
export function byFirstKey(edits: Edit[]): Map<string, Edit[]> {
  const groups = new Map<string, Edit[]>();
  for (const { path, value } of edits) {
    const [key = '', ...rest] = path;
    groups.set(key, [...(groups.get(key) ?? []), { path: rest, value }]);
  }
  return groups;
}

/**
 * Changes Vue's state in place. Below a holder that is not deeply reactive, such as a `shallowRef`, a change
 * in place would render nothing, so that holder gets a changed copy.
 */
export function mutate(holder: unknown, { path, value }: Edit): void {
  const [key = '', ...rest] = path;
  // The descriptor is read directly, because Vue's proxies unwrap refs and this needs the ref
  // itself.
  const held: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
  const slot = isRef(held) ? held : liveChildOf(holder, key);
  const child = isRef(slot) ? slot.value : slot;
  if (rest.length > 0 && isReactive(child) && !isImmutable(child)) {
    mutate(child, { path: rest, value });
    return;
  }
  const next = rest.length > 0 ? withValueAt(child, rest, value) : value;
  if (isRef(slot) && next !== ABSENT) {
    // A ref ignores an assignment of its current value, so `_rawValue` is reset to force the
    // update.
    if (rest.length > 0 && next === child && '_rawValue' in slot) slot._rawValue = ABSENT;
    slot.value = next;
  } else assignChild(holder, key, next);
}

export function canRefill(held: object, value: unknown): boolean {
  return isObject(value) && [Array, Map, Set].every((kind) => held instanceof kind === value instanceof kind);
}

/** Gives an object the contents of another of its kind. */
export function refill(held: object, value: unknown): void {
  // The value may be the very object that is about to be emptied.
  const next = shallowCopy(value) as object;
  if (Array.isArray(held)) held.splice(0, held.length, ...(next as unknown[]));
  else if (held instanceof Map) {
    held.clear();
    for (const [key, member] of next as Map<unknown, unknown>) held.set(key, member);
  } else if (held instanceof Set) {
    held.clear();
    for (const member of next as Set<unknown>) held.add(member);
  } else {
    for (const key of Object.keys(held)) if (!(key in next)) Reflect.deleteProperty(held, key);
    Object.assign(held, next);
  }
}
