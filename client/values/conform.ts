// Agents write plain JSON. These functions convert it to the types that the app uses, such as
// Immutable.js collections.
import type { Edit } from '../core/adapter.ts';
import { listed, PageError } from '../core/errors.ts';
import { fingerprint } from './fit.ts';
import { type Immutable, isImmutable, isMarked } from './immutable.ts';
import { type Bag, isFunction, isObject, isPlain, unwrap } from './kinds.ts';
import { isObservedSlot } from './mobx-writes.ts';
import { boxAt, isMobx, isObservable, isObservableObject, storedKeysOf } from './mobx.ts';
import { ABSENT, childOf, entriesOf } from './paths.ts';
import { dataOf } from './peek.ts';

const MAX_SIBLINGS = 20;

/**
 * Returns the edits that write a value while keeping the types of the containers that it replaces.
 */
export function conformed(root: unknown, { path, value }: Edit): Edit[] {
  const key = path.at(-1) ?? '';
  const holder = unwrap(path.slice(0, -1).reduce(childOf, root));
  const held = unwrap(childOf(holder, key));
  // The object is updated member by member, because a plain replacement would lose its methods or
  // its observability.
  if (isObservableObject(held) && isPlain(value) && !(isPlain(held) && isObservedSlot(holder, key))) {
    return Object.entries(value).flatMap(([name, member]) =>
      name === '$class' || isMobx('ComputedValue', boxAt(held, name)) || isFunction(childOf(held, name))
        ? []
        : conformed(root, { path: [...path, name], value: member }),
    );
  }
  return [{ path, value: converterFor(holder)(key, value) }];
}

/**
 * Returns a converter for new members of a holder. It uses the existing members as the model for
 * their types.
 */
function converterFor(holder: unknown): (key: unknown, value: unknown) => unknown {
  const data = dataOf(holder);
  const isCollection = isContainer(data) && (!isPlain(data) || isMarked('ITERABLE', holder));
  const siblings = isCollection
    ? membersOf(data)
        .slice(0, MAX_SIBLINGS)
        .map(([, member]) => member)
    : [];
  return (key, value) => {
    if (!isContainer(value)) return value;
    const isAlike = (member: unknown): boolean =>
      isObject(member) &&
      isList(dataOf(member)) === isList(value) &&
      !(isMarked('RECORD', member) && Object.keys(value).some((name) => !member._keys?.includes(name)));
    const held =
      data instanceof Set
        ? ABSENT
        : unwrap(data instanceof Map && data.has(key) ? data.get(key) : childOf(data, String(key)));
    const model = isObject(held) ? held : siblings.find(isAlike);
    if (model !== undefined) return like(model, value);
    return isImmutable(holder) ? fromJS(holder, value) : value;
  };
}

function like(model: unknown, value: object): unknown {
  const data = dataOf(model);
  const isLibrary = isImmutable(model) || isObservable(model);
  if (!isContainer(data) || isList(data) !== isList(value))
    return isImmutable(model) ? fromJS(model, value) : value;

  const instanceFor = isObservable(model) && isList(data) ? instanceFinder(data) : undefined;
  const convert = converterFor(model);
  const members = membersOf(value).map(([key, member]): [unknown, unknown] => [
    key,
    instanceFor?.(member) ?? convert(key, member),
  ]);
  const items = members.map(([, member]) => member);
  if (isMarked('RECORD', model)) return asRecord(model, members);
  if (isImmutable(model)) return model.clear().concat(isList(data) ? items : new Map(members));
  const shape = isLibrary && !isPlain(data) ? data : value;
  if (shape instanceof Map) return new Map(members);
  if (shape instanceof Set) return new Set(items);
  return Array.isArray(shape) ? items : Object.fromEntries(members);
}

function asRecord(model: Immutable, members: [unknown, unknown][]): Immutable {
  return members.reduce((record, [key, member]) => {
    if (model._keys?.includes(String(key))) return record.set(key, member);
    const hint = `Its fields are: ${listed(model._keys ?? [])}.`;
    throw new PageError('INVALID_ARGUMENT', `The Record has no field "${String(key)}".`, hint);
  }, model.clear());
}

/** Converts a value as Immutable.js's `fromJS` does, for when no existing member shows the type. */
function fromJS(collection: Immutable, value: unknown): unknown {
  if (!isContainer(value)) return value;
  const empty = collection.clear().toSeq();
  const members = membersOf(value).map(([key, member]) => [key, fromJS(collection, member)] as const);
  const items = members.map(([, member]) => member);
  if (value instanceof Set) return empty.toSet().clear().concat(items);
  return isList(value)
    ? empty.toList().clear().concat(items)
    : empty.toMap().clear().concat(new Map(members));
}

/** Finds a list's class instances by their data, so that a list that is filtered or reordered keeps them. */
function instanceFinder(list: object): ((data: unknown) => unknown) | undefined {
  const instances = membersOf(list).flatMap(([, item]): Bag[] =>
    isObservableObject(item) && !isPlain(item) ? [item] : [],
  );
  const [first] = instances;
  if (!first) return undefined;
  const keys = storedKeysOf(first).filter((key) => !isFunction(childOf(first, key)));
  const simpleKeys = keys.filter((key) => instances.every((item) => !isObject(childOf(item, key))));
  const printOf = (item: unknown): string => fingerprint(simpleKeys.map((key) => childOf(item, key)));
  const byPrint = new Map<string, Bag[]>();
  for (const item of instances) byPrint.set(printOf(item), [...(byPrint.get(printOf(item)) ?? []), item]);
  return (data) => {
    const alike = byPrint.get(printOf(data)) ?? [];
    const index = alike.findIndex((item) =>
      keys.every((key) => isSame(childOf(item, key), childOf(data, key))),
    );
    return index === -1 ? undefined : alike.splice(index, 1)[0];
  };
}

/** A circular reference was read as text and cannot be compared, so it counts as unchanged. */
function isSame(held: unknown, written: unknown): boolean {
  return (
    (typeof written === 'string' && written.startsWith('[Circular: ')) ||
    fingerprint(held) === fingerprint(written)
  );
}

function isContainer(value: unknown): value is object {
  return isPlain(value) || isList(value) || value instanceof Map;
}

function isList(value: unknown): boolean {
  return Array.isArray(value) || value instanceof Set;
}

function membersOf(container: object): [unknown, unknown][] {
  if (container instanceof Map) return entriesOf(container);
  if (isList(container)) return [...[...(container as Iterable<unknown>)].entries()];
  return Object.keys(container).map((key) => [key, childOf(container, key)]);
}
