import type { Adapter, Store } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { capture } from '../services/changes/store-watch.ts';
import { followInvalidations } from '../stores/query-invalidations.ts';
import { storesById } from '../stores/registry.ts';
import { changesBetween } from './changes.ts';
import { MutationWatch } from './mutations.ts';
import type { RecordWrite, WriteSource } from './types.ts';

/** Follows each store that can tell of its writes, by comparing its state before and after each one. */
export function storeWrites(adapters: Adapter[]): WriteSource {
  return (record) => {
    const stores = adapters.flatMap((adapter) => attempt(() => adapter.knownStores?.()) ?? []);
    let ids: ReturnType<typeof storesById> | undefined;
    const nameOf = async (store: Store): Promise<string> =>
      [...(await (ids ??= storesById(stores)))].find(([, known]) => known === store)?.[0] ?? store.kind;
    const stops = stores.map((store) => attempt(() => follow(store, nameOf, record)));
    const immutable = stores.filter((store) => store.subscribe && !store.capture);
    const watch = new MutationWatch(immutable.map((store) => [store, attempt(() => store.read())]));
    stops.push(...stores.map((store) => attempt(() => followInvalidations(store, record))));
    return {
      stop() {
        for (const stop of stops) stop?.();
        for (const mutation of watch.mutations())
          record(async () => mutation.describe(await nameOf(mutation.owner)));
      },
    };
  };
}

function follow(store: Store, nameOf: (store: Store) => Promise<string>, record: RecordWrite) {
  if (!store.subscribe) return undefined;
  let latest = capture(store);
  const onWrite = (): void => {
    const [before, after] = [latest, capture(store)];
    const sent = store.actions?.().at(-1) as { type?: unknown } | undefined;
    const action = typeof sent?.type === 'string' ? sent.type : undefined;
    latest = after;
    record(async () => {
      await store.learnNames?.();
      const name = await nameOf(store);
      const changes = changesBetween(name, [], before(), after()).map((change) => ({ ...change, action }));
      return changes.length === 0 && action ? [{ in: name, action, note: 'It changed nothing.' }] : changes;
    });
  };
  return store.subscribe(() => attempt(onWrite));
}
