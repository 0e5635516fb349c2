import type { Adapter, Store } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { storesById } from '../../stores/registry.ts';

export interface StoreChange {
  store: Store;
  /** A store may name its values only once `learnNames` has run, so these are read on demand. */
  before: () => unknown;
  after: () => unknown;
  /** The types of the actions that it was sent. */
  actions: unknown[];
}

/** Keeps the state that each store had when an action began. */
export class StoreWatch {
  readonly #stores: Store[];
  readonly #earlier: { store: Store; before: () => unknown; lastAction: unknown }[];

  constructor(adapters: Adapter[]) {
    this.#stores = adapters.flatMap(
      (adapter) => attempt(() => adapter.knownStores?.() ?? adapter.stores?.()) ?? [],
    );
    this.#earlier = this.#stores
      .filter((store) => !store.isUnwatched)
      .flatMap(
        (store) =>
          attempt(() => ({ store, before: capture(store), lastAction: store.actions?.().at(-1) })) ?? [],
      );
  }

  /** Each store that is still there, whether it has changed or not. */
  sides(): StoreChange[] {
    return this.#earlier.flatMap(({ store, before, lastAction }) => {
      const after = store.isGone?.() ? undefined : attempt(() => capture(store));
      if (!after) return [];
      const log = store.actions?.() ?? [];
      const actions = log.slice(log.lastIndexOf(lastAction) + 1);
      return { store, before, after, actions: actions.map((action) => (action as { type?: unknown }).type) };
    });
  }

  /** The entry with which a report says that it does not cover all stores, if it does not. */
  unwatched(): object[] {
    const count = this.#stores.filter((store) => store.isUnwatched).length;
    return count > 0 ? [{ unwatched: count, note: 'Whether these stores changed is unknown.' }] : [];
  }

  async ids(): Promise<Map<Store, string>> {
    const byId = await storesById(this.#stores.filter((store) => !store.isGone?.()));
    return new Map([...byId].map(([id, store]) => [store, id]));
  }
}

export function capture(store: Store): () => unknown {
  const state = store.capture ? undefined : store.read();
  return store.capture?.() ?? (() => state);
}
