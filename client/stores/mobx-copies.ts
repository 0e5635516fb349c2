// MobX changes its state in place, so an action's report needs a copy from before. Each observable's copy is kept
// until MobX reports a change in it, so after the first time only what has changed is copied again.
import type { Callable } from '../core/adapter.ts';
import { administrationOf, boxesOf, isMobx, isValueBox, storedKeysOf } from '../values/mobx.ts';
import { dataOf, mapViews, peek, unwrap } from '../values/peek.ts';
import { type Bag, isObject, Unknown } from '../values/types.ts';
import { owners } from './mobx-owners.ts';

interface Entry {
  copy?: unknown;
  /** The entries whose copies hold this one. */
  holders: Set<Entry>;
}

const MAX_DEPTH = 40;
/**
 * Stands in for a circular reference. The observable's changes are reported at its first
 * occurrence.
 */
const CYCLE = new Unknown('getter');

const entries = new WeakMap<object, Entry>();
const watched = new WeakSet<object>();

export function copyOf(observable: unknown): unknown {
  return copyMember(observable, undefined, 0);
}

/** Whether the observable was found nested in another one while copying. */
export function isHeld(observable: unknown): boolean {
  return Boolean(entries.get(administrationOf(observable) ?? {})?.holders.size);
}

function copyMember(held: unknown, holder: Entry | undefined, depth: number): unknown {
  if (!isObject(held)) return held;
  // Most rows of a long list are unchanged, so their cached copies are returned without asking
  // MobX.
  const known = entries.get(held);
  if (known?.copy !== undefined && known.copy !== CYCLE) {
    if (holder) known.holders.add(holder);
    return known.copy;
  }
  const isBox = isValueBox(held);
  const administration = isBox ? held : administrationOf(held);
  if (!administration) return held;
  const entry = entries.get(administration) ?? { holders: new Set() };
  entries.set(administration, entry).set(held, entry);
  if (entry.copy === CYCLE || depth > MAX_DEPTH) return CYCLE;
  if (holder) entry.holders.add(holder);
  if (entry.copy !== undefined) return entry.copy;

  const inner = (member: unknown): unknown => copyMember(member, entry, depth + 1);
  entry.copy = CYCLE;
  let copy: unknown;
  try {
    copy = isBox ? inner(unwrap(held)) : copyLevel(dataOf(held) as Bag, inner);
    const atoms = isBox
      ? [held]
      : [...Object.values(administration), ...(boxesOf(administration)?.values() ?? [])];
    for (const atom of atoms) if (isMobx('Atom', atom)) watch(atom, administration);
    return copy;
  } finally {
    entry.copy = copy;
  }
}

function copyLevel(data: Bag, inner: (member: unknown) => unknown): unknown {
  if (Array.isArray(data)) return data.map(inner);
  if (data instanceof Set) return new Set([...data].map(inner));
  if (data instanceof Map) {
    const map = new Map([...data].map(([key, member]) => [key, inner(member)]));
    mapViews.add(map);
    return map;
  }
  const copy: Bag = {};
  for (const key of storedKeysOf(data)) copy[key] = inner(peek(data, key));
  return copy;
}

function watch(atom: Bag, administration: Bag): void {
  if (atom !== administration) owners.set(atom, administration);
  let prototype = Object.getPrototypeOf(atom) as Bag;
  while (!Object.hasOwn(prototype, 'reportChanged')) prototype = Object.getPrototypeOf(prototype) as Bag;
  if (watched.has(prototype)) return;
  watched.add(prototype);
  const reportChanged = prototype.reportChanged as Callable;
  prototype.reportChanged = function (this: object) {
    dropCopy(entries.get(owners.get(this) ?? this));
    reportChanged.call(this);
  };
}

function dropCopy(entry: Entry | undefined): void {
  if (entry?.copy === undefined) return;
  entry.copy = undefined;
  entry.holders.forEach(dropCopy);
}
