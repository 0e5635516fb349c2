import type { Edit, Store } from '../../core/adapter.ts';
import { changedInPlace } from '../../stores/changed-in-place.ts';
import { asQueryClient } from '../../stores/tanstack-query.ts';
import { mutate } from '../../values/edits.ts';
import {
  type Bag,
  isFunction,
  isObject,
  isReactive,
  isRef,
  lazyView,
  unwrap,
  valuesOf,
} from '../../values/kinds.ts';
import { orComputed, peek } from '../../values/peek.ts';
import { unproxied } from '../../values/proxies.ts';
import { rootOf, vueApps } from './apps.ts';
import { nameOfKey } from './bindings.ts';
import { getterOf } from './computed.ts';
import { type App, type Instance, walk } from './instance.ts';
import { nuxtStores } from './nuxt.ts';
import { mayBeAppCode } from './own-code.ts';

interface PiniaStore {
  $id: string;
  $state: Bag;
  $patch(change: (state: Bag) => void): void;
}

/** Each watched store is copied for an action's report, and a long list may provide one for each row. */
const MAX_WATCHED_PROVIDED = 100;

export function findStores(): Store[] {
  const stores = vueApps().flatMap((app) => {
    const pinia = app.config.globalProperties.$pinia as { _s?: Map<string, PiniaStore> } | undefined;
    const clients = Object.values(app._context.provides).flatMap(
      (value) => asQueryClient(unproxied(value)) ?? [],
    );
    return [
      ...[...(pinia?._s?.values() ?? [])].map(piniaStore),
      ...clients,
      ...nuxtStores(app),
      ...providedStores(app),
    ];
  });
  return [...new Map(stores.map((store) => [store.identity, store])).values()];
}

function piniaStore(store: PiniaStore): Store {
  const members = unwrap(store) as Bag;
  const names = Object.keys(members).filter((name) => !/^[$_]/.test(name) && !(name in store.$state));
  return {
    kind: 'pinia',
    identity: store,
    api: store,
    name: () => store.$id,
    ...changedInPlace(() => store.$state),
    details: () => ({
      getters: lazyView(
        names.filter((name) => isRef(peek(members, name))),
        (name) => orComputed(unwrap(members[name]), getterOf(members, name), members),
      ),
      methods: names.filter((name) => isFunction(peek(members, name))),
    }),
    write(edits) {
      store.$patch((state) => edits.forEach((edit) => mutate(state, edit)));
      return undefined;
    },
  };
}

/** Vue's counterpart of a context: the refs and reactive objects that the app's own components provide. */
function providedStores(app: App): Store[] {
  const root = rootOf(app);
  const levels = [
    { provides: app._context.provides, keys: Object.keys(app._context.provides) as PropertyKey[] },
  ];
  const visit = (instance: Instance): void => {
    const { provides, parent, type } = instance;
    const isOwn = provides !== (parent?.provides ?? app._context.provides);
    const isAppCode = root?.type.__hmrId ? type.__hmrId !== undefined && mayBeAppCode(instance) : true;
    if (isOwn && isAppCode) levels.push({ provides, keys: Reflect.ownKeys(provides) });
  };
  if (root) walk(root, visit);
  return levels
    .flatMap(({ provides, keys }) => keys.map((key) => ({ name: nameOfKey(key), provided: provides[key] })))
    .flatMap(({ name, provided }) => (name && isLive(provided) ? [providedStore(name, provided)] : []))
    .map((store, index) => (index < MAX_WATCHED_PROVIDED ? store : { ...store, isUnwatched: true }));
}

function isLive(value: unknown): value is Bag {
  return isObject(value) && (isRef(value) || isReactive(value) || valuesOf(value).some(isRef));
}

/** A ref is shown as `{value}`, so that it has a key to write. */
function providedStore(name: string, provided: Bag): Store {
  const holder = isRef(provided) ? { value: provided } : provided;
  return {
    kind: 'context',
    identity: provided,
    api: holder,
    name: () => name,
    ...changedInPlace(() => holder),
    write(edits: Edit[]) {
      for (const edit of edits) mutate(holder, edit);
      return undefined;
    },
  };
}
