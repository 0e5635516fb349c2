import type { Adapter, Store } from '../core/adapter.ts';
import { listed, PageError } from '../core/errors.ts';

const ids = new WeakMap<object, string>();

/** Stores are looked for afresh each time, since they come and go with the components that use them. */
export function findStores(adapters: Adapter[]): Store[] {
  return adapters.flatMap((adapter) => adapter.stores?.() ?? []);
}

/** A store's id is its name, or else its kind, and stays the same for the store's lifetime. */
export async function storesById(stores: Store[]): Promise<Map<string, Store>> {
  const names = await Promise.all(stores.map(async (store) => ids.get(store.identity) ?? store.name()));
  const taken = new Set(stores.map(({ identity }) => ids.get(identity)));
  const byId = new Map<string, Store>();
  // Thousands of rows may each have a store of one name, so the numbering goes on from the last one given.
  const counts = new Map<string, number>();
  const freeId = (name: string): string => {
    for (let count = counts.get(name) ?? 1; ; count++) {
      const id = count === 1 ? name : `${name}${count}`;
      if (taken.has(id) || byId.has(id)) continue;
      counts.set(name, count);
      return id;
    }
  };
  stores.forEach((store, index) => {
    const known = ids.get(store.identity);
    const id = known !== undefined && !byId.has(known) ? known : freeId(names[index] ?? store.kind);
    ids.set(store.identity, id);
    byId.set(id, store);
  });
  return byId;
}

/** A store that a hot update has made anew keeps the id that agents know. */
export function inheritId(successor: Store, old: Store): void {
  const id = ids.get(old.identity);
  if (id !== undefined) ids.set(successor.identity, id);
}

export async function storeWithId(adapters: Adapter[], id: string): Promise<Store> {
  const stores = await storesById(findStores(adapters));
  const store = stores.get(id);
  if (!store)
    throw new PageError(
      'NOT_FOUND',
      `No store has the id "${id}".`,
      `The stores are: ${listed(stores.keys())}.`,
    );
  await store.learnNames?.();
  return store;
}
