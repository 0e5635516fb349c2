// Copies the app's data at a probe's hit, so that an expression can be computed from it without pausing the page.
import { describeOpaque } from '../values/describe.ts';
import { accessorsOf, type Bag, isFunction, isObject, isPlain, isReactive, isRef } from '../values/kinds.ts';
import { administrationOf, boxesOf } from '../values/mobx.ts';
import { childOf, entriesOf } from '../values/paths.ts';
import { dataOf, isUnknown, unwrap } from '../values/peek.ts';
import { NativeProxy, proxies } from '../values/proxies.ts';
import { ABSENT } from '../values/types.ts';

const MAX_VALUES = 50_000;
const MAX_DEPTH = 40;

/** One copier serves all operands of a hit, so that objects which were the same stay the same. */
export class DataCopier {
  readonly #copies = new Map<unknown, unknown>();
  #room = MAX_VALUES;

  copy(held: unknown, depth = 0, unwrapsRefs = false): unknown {
    if (--this.#room < 0 || depth > MAX_DEPTH) throw new RangeError('the value is too large to copy');
    if (isRef(held) && !unwrapsRefs) return { value: this.copy(held, depth + 1, true) };
    const data = dataOf(held);
    if (data === ABSENT) return undefined;
    if (!isObject(data) && !isFunction(data)) return data;
    const identity = administrationOf(held) ?? data;
    if (this.#copies.has(identity)) return this.#copies.get(identity);
    const remember = <Copy>(copy: Copy): Copy => (this.#copies.set(identity, copy), copy);

    if (data instanceof Date) return remember(new Date(data));
    if (data instanceof RegExp) return remember(new RegExp(data));
    if (isFunction(data) || isUnknown(data) || describeOpaque(data) !== undefined)
      return remember(sealed(data));
    // Vue unwraps the refs in an object that is reactive, or that a ref holds, but not those in its arrays.
    const isDeep = unwrapsRefs || isReactive(held);
    const item = (value: unknown): unknown => this.copy(value, depth + 1, isDeep && !isRef(value));
    if (Array.isArray(data)) {
      const list = remember<unknown[]>([]);
      for (let index = 0; index < data.length; index++) list.push(item(childOf(data, String(index))));
      return list;
    }
    if (data instanceof Map) {
      const map = remember(new Map());
      for (const [key, value] of entriesOf(data)) map.set(item(key), item(value));
      return map;
    }
    if (data instanceof Set) {
      const set = remember(new Set());
      for (const [value] of entriesOf(data)) set.add(item(value));
      return set;
    }
    const bag = remember<Bag>({});
    const own = Object.keys(data);
    for (const key of new Set([...own, ...hiddenKeysOf(data)])) {
      const value = childOf(data, key);
      const enumerable = own.includes(key);
      Object.defineProperty(
        bag,
        key,
        isUnknown(unwrap(value))
          ? { enumerable, get: refuse }
          : { enumerable, value: this.copy(value, depth + 1, isDeep) },
      );
    }
    return bag;
  }
}

function hiddenKeysOf(data: Bag): string[] {
  const observed = [...(boxesOf(administrationOf(data))?.keys() ?? [])].filter(
    (key) => typeof key === 'string',
  );
  if (data instanceof Error) return ['name', 'message'];
  return isPlain(data) ? observed : [...observed, ...accessorsOf(data)];
}

function refuse(): never {
  throw new TypeError(
    'it needs a function, a getter or an object of the browser, which a probe does not use',
  );
}

/** Stands for a value that has no copy. It can be compared and shown, and any other use of it throws. */
function sealed(original: object): object {
  const handler = { get: refuse, has: refuse, ownKeys: refuse, apply: refuse };
  const standIn = new NativeProxy<object>(isFunction(original) ? refuse : {}, handler);
  proxies.set(standIn, [original, {}]);
  return standIn;
}
