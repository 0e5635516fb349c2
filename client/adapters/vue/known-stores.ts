import type { Store } from '../../core/adapter.ts';
import type { Bag } from '../../values/kinds.ts';
import { vueApps } from './apps.ts';
import { providerCount } from './brief-renders.ts';
import { nuxtStores } from './nuxt.ts';
import { findStores } from './stores.ts';
import { TrackedValue } from './tracked-value.ts';

const CHANGED_IN_PLACE = new Set(['pinia', 'context']);

const tracked = new WeakMap<object, { holder: Bag; value: TrackedValue }>();
let known: { stamp: string; stores: Store[] } | undefined;

/** Searches the tree again only after an app, a Pinia store or a component that provides values has turned up. */
export function knownStores(): Store[] {
  const providers = providerCount();
  const pinias = vueApps().map(
    (app) => app.config.globalProperties.$pinia as { _s?: Map<string, unknown> } | undefined,
  );
  const stamp = JSON.stringify([
    providers,
    pinias.map((pinia) => pinia?._s?.size),
    vueApps().flatMap(nuxtStores).length,
  ]);
  if (providers === undefined || known?.stamp !== stamp)
    known = { stamp, stores: findStores().map(withTracking) };
  return known.stores;
}

/** Adds a `capture` that copies the store's state again only after it has changed. */
function withTracking(store: Store): Store {
  if (!CHANGED_IN_PLACE.has(store.kind)) return store;
  const fresh: Bag = {};
  const { holder, value } = tracked.get(store.identity) ?? {
    holder: fresh,
    value: new TrackedValue(fresh, 'state'),
  };
  tracked.set(store.identity, { holder, value });
  return {
    ...store,
    capture() {
      holder.state = store.read();
      const copy = value.copy();
      return () => copy;
    },
  };
}
