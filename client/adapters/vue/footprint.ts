import { attempt } from '../../core/errors.ts';
import { describeOpaque } from '../../values/describe.ts';
import { type Bag, isObject, isPlain, isRef, unwrap } from '../../values/kinds.ts';
import { entriesOf } from '../../values/paths.ts';
import { unproxied } from '../../values/proxies.ts';

const MAX_DEPTH = 12;
const MAX_FIELDS = 1_000_000;

/**
 * A flat record of every field in some state, used to detect changes made in place. Copying and
 * comparing the state is a hundred times slower, so that is done only after a change is detected.
 */
export class Footprint {
  readonly #holders: Bag[] = [];
  readonly #keys: (string | number)[] = [];
  readonly #values: unknown[] = [];
  readonly #records: object[] = [];
  readonly #sizes: number[] = [];
  readonly #collections: { collection: Collection; members: unknown[] }[] = [];

  constructor(holder: object, key: string) {
    this.#addField(holder as Bag, key, 0, new Set());
  }

  hasChanged(): boolean {
    const [holders, keys, values] = [this.#holders, this.#keys, this.#values];
    if (holders.length >= MAX_FIELDS) return true;
    for (let at = 0; at < holders.length; at++) {
      if (!Object.is(holders[at]?.[keys[at] ?? ''], values[at])) return true;
    }
    return (
      this.#records.some((record, at) => Object.keys(record).length !== this.#sizes[at]) ||
      this.#collections.some(({ collection, members }) => {
        const now = membersOf(collection);
        return now.length !== members.length || now.some((member, at) => !Object.is(member, members[at]));
      })
    );
  }

  /** A getter is the app's code, so it is neither called nor recorded. */
  #addField(holder: Bag, key: string | number, depth: number, seen: Set<object>): void {
    const field = Object.getOwnPropertyDescriptor(holder, key);
    if (!field || !('value' in field) || this.#holders.length >= MAX_FIELDS) return;
    this.#holders.push(holder);
    this.#keys.push(key);
    this.#values.push(field.value);
    if (isObject(field.value)) attempt(() => this.#addInside(field.value as Bag, depth + 1, seen));
  }

  #addInside(wrapped: Bag, depth: number, seen: Set<object>): void {
    if (depth > MAX_DEPTH) return;
    if (isRef(wrapped)) {
      // `toRef` makes a ref that holds no value, and stands for a field of another object.
      const { _object: source, _key: key } = wrapped as Bag;
      if (isObject(source)) this.#addField(unwrap(source) as Bag, String(key), depth, seen);
      else this.#addField(wrapped, '_rawValue' in wrapped ? '_rawValue' : '_value', depth - 1, seen);
      return;
    }
    const value = unproxied(unwrap(wrapped)) as Bag;
    if (seen.has(value)) return;
    seen.add(value);
    if (Array.isArray(value)) {
      this.#addField(value, 'length', depth, seen);
      for (const index of value.keys()) this.#addField(value, index, depth, seen);
    } else if (value instanceof Map || value instanceof Set || value instanceof Date) {
      const members = membersOf(value);
      this.#collections.push({ collection: value, members });
      for (const member of members) if (isObject(member)) this.#addInside(member, depth + 1, seen);
    } else if (isPlain(value) && describeOpaque(value) === undefined) {
      const keys = Object.keys(value);
      this.#records.push(value);
      this.#sizes.push(keys.length);
      for (const key of keys) this.#addField(value, key, depth, seen);
    }
  }
}

type Collection = Map<unknown, unknown> | Set<unknown> | Date;

function membersOf(collection: Collection): unknown[] {
  if (collection instanceof Date) return [collection.getTime()];
  return entriesOf(collection).flat();
}
