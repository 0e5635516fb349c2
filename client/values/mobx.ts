// Reads the internals of MobX 6 and 7. Minified builds rename fields, so those are also found by
// type or position.
import { unproxied } from './proxies.ts';
import { type Bag, isObject, Unknown } from './types.ts';

const UP_TO_DATE = 0;
const PLACE_OF_COMPUTED_VALUE = 8;

/**
 * The brand exists only in the type, so that a failed type guard does not narrow an object to
 * `never`.
 */
export type MobxObject = Bag & { readonly mobx: true };

export function isMobxLoaded(): boolean {
  return (globalThis as Bag).__mobxInstanceCount !== undefined;
}

/** Whether the value is one of MobX's own classes, such as `ObservableMap` or `ComputedValue`. */
export function isMobx(kind: string, value: unknown): value is MobxObject {
  return isObject(value) && unproxied(value)[`isMobX${kind}`] === true;
}

/**
 * Returns MobX's administration object for an observable. A Map or a Set is its own administration.
 */
export function administrationOf(value: unknown): Bag | undefined {
  if (!isObject(value) || !isMobxLoaded()) return undefined;
  const raw = unproxied(value);
  const key = Object.getOwnPropertySymbols(raw).find(
    ({ description }) => description === 'mobx administration',
  );
  if (!key) return undefined;
  const administration = Reflect.get(raw, key) as Bag;
  return Object.keys(administration).length > 0 ? administration : raw;
}

export function isObservable(value: unknown): value is MobxObject {
  return administrationOf(value) !== undefined;
}

export function isObservableObject(value: unknown): value is MobxObject {
  return isMobx('ObservableObjectAdministration', administrationOf(value));
}

/** The boxes and computed values of an object or a Map, by key. */
export function boxesOf(administration: Bag | undefined): Map<unknown, Bag> | undefined {
  const held = administration?.values_ ?? administration?.data_ ?? firstOfType(Map, administration);
  return held instanceof Map ? (held as Map<unknown, Bag>) : undefined;
}

function firstOfType(type: typeof Map | typeof Set, holder: Bag = {}): unknown {
  return Object.values(holder).find((field) => field instanceof type);
}

export function isBox(value: unknown): value is MobxObject {
  return isValueBox(value) || isMobx('ComputedValue', value);
}

/**
 * Tests for `raw`, because bundlers drop the `isMobXObservableValue` flag from apps that never use
 * it.
 */
export function isValueBox(value: unknown): value is MobxObject {
  return isMobx('Atom', value) && 'raw' in value;
}

/**
 * Reads a box without `get()`, which would subscribe a running reaction or evaluate an unobserved
 * computed value.
 */
export function contentOf(box: Bag): unknown {
  if ('raw' in box) return stored((box as { raw(): unknown }).raw(), box);
  const fields = Object.values(box);
  const value = 'value_' in box ? box.value_ : fields[PLACE_OF_COMPUTED_VALUE];
  const hasThrown = isObject(value) && Object.keys(unproxied(value)).join() === 'cause';
  if (fields[0] === UP_TO_DATE && !hasThrown) return value;
  return new Unknown('computed', () => (box as { get(): unknown }).get());
}

/**
 * mobx-state-tree stores nodes in its observables. Creating a node's value would run the model's
 * hooks, so only stored data is read.
 */
function stored(value: unknown, { dehancer }: Bag): unknown {
  return dehancer && isObject(value) ? (value.storedValue ?? value._initialSnapshot ?? null) : value;
}

/** What an observable array, Map or Set holds, in the browser's own type. */
export function collectionIn(value: Bag): unknown[] | Map<unknown, unknown> | Set<unknown> | undefined {
  const administration = administrationOf(value);
  if (!administration) return undefined;
  if (Array.isArray(value))
    return administration.dehancer ? value.map((item) => stored(item, administration)) : value;
  if (isMobx('ObservableSet', value)) return new Set(firstOfType(Set, value) as Set<unknown>);
  if (!isMobx('ObservableMap', value)) return undefined;
  const boxes = [...(boxesOf(value) ?? [])];
  return new Map(boxes.map(([key, box]) => [key, stored(contentOf(box), value)]));
}

/**
 * Returns the box behind an object's accessor. MobX 7 creates it lazily for an `@observable
 * accessor`.
 */
export function boxAt(holder: object, key: PropertyKey): Bag | undefined {
  const administration = administrationOf(holder);
  if (!isMobx('ObservableObjectAdministration', administration)) return undefined;
  const lazy = administration as { materializeLazyObservable_?(key: PropertyKey): Bag | undefined };
  return boxesOf(administration)?.get(key) ?? lazy.materializeLazyObservable_?.(key);
}

/** The keys of an observable object's state, without its computed values. */
export function storedKeysOf(data: Bag): string[] {
  const administration = administrationOf(data);
  const unused = (administration?.lazyObservableKeys_ as Map<unknown, unknown> | undefined)?.keys() ?? [];
  const keys = new Set([...Object.keys(data), ...(boxesOf(administration)?.keys() ?? []), ...unused]);
  return [...keys].filter(
    (key): key is string => typeof key === 'string' && !isMobx('ComputedValue', boxAt(data, key)),
  );
}
