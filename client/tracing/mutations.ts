// Finds changes that were made in place to state that is meant to be replaced. They render nothing and throw nothing.
import type { Path } from '../core/adapter.ts';
import { type Bag, isPlain } from '../values/kinds.ts';
import { proxies } from '../values/proxies.ts';
import { changesBetween } from './changes.ts';
import type { Change } from './types.ts';

/** The values that one watch copies. The shallowest come first, so a large list does not hide its neighbours. */
const MAX_VALUES = 20_000;
const MAX_MUTATIONS = 3;
const NOTE = 'It was changed in place, which a comparison by identity does not notice. The line is unknown.';

interface Watched<Owner> {
  owner: Owner;
  path: Path;
  holder: object;
}

export interface Mutation<Owner> {
  owner: Owner;
  describe(name: string, prefix?: Path): Change[];
}

/** Keeps a shallow copy of each plain object and array in some values. */
export class MutationWatch<Owner> {
  readonly #copies: (Watched<Owner> & { copy: object })[] = [];

  constructor(values: Iterable<[owner: Owner, value: unknown]>) {
    const queue: Watched<Owner>[] = [];
    const seen = new Set<unknown>();
    const add = (owner: Owner, path: () => Path, holder: unknown): void => {
      if (!isMutableData(holder) || seen.has(holder)) return;
      seen.add(holder);
      queue.push({ owner, path: path(), holder });
    };
    for (const [owner, value] of values) add(owner, () => [], value);
    let room = MAX_VALUES;
    for (const watched of queue) {
      const size = Array.isArray(watched.holder) ? watched.holder.length : Object.keys(watched.holder).length;
      if (size > room) continue;
      room -= size;
      const copy = copyOf(watched.holder);
      this.#copies.push({ ...watched, copy });
      for (const [key, value] of Object.entries(copy))
        add(watched.owner, () => [...watched.path, key], value);
    }
  }

  mutations(): Mutation<Owner>[] {
    const found: Mutation<Owner>[] = [];
    for (const { owner, path, holder, copy } of this.#copies) {
      const now = copyOf(holder);
      if (isAlike(copy, now)) continue;
      const describe: Mutation<Owner>['describe'] = (name, prefix = []) =>
        changesBetween(name, [...prefix, ...path], copy, now).map((change) => ({ ...change, note: NOTE }));
      if (found.push({ owner, describe }) === MAX_MUTATIONS) break;
    }
    return found;
  }
}

/** A proxy and a ref are meant to be changed in place. A frozen object cannot be. */
function isMutableData(value: unknown): value is object {
  if (proxies.has(value as object) || !(Array.isArray(value) || isPlain(value))) return false;
  return !Object.isFrozen(value) && !Object.hasOwn(value, 'current') && !Object.hasOwn(value, '$$typeof');
}

/** Leaves out getters, which are the app's code. */
function copyOf(holder: object): object {
  const copy = (Array.isArray(holder) ? [] : {}) as Bag;
  for (const key of Object.keys(holder)) copy[key] = Object.getOwnPropertyDescriptor(holder, key)?.value;
  return copy;
}

function isAlike(first: object, second: object): boolean {
  const entries = Object.entries(first);
  return (
    entries.length === Object.keys(second).length &&
    entries.every(([key, value]) => Object.is(value, (second as Bag)[key]))
  );
}
