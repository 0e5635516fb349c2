import type { Store } from '../../../core/adapter.ts';
import { attempt } from '../../../core/errors.ts';
import { MobxFinder } from '../../../stores/mobx.ts';
import { asQueryClient } from '../../../stores/tanstack-query.ts';
import { isFunction, isObject } from '../../../values/kinds.ts';
import { isMobxLoaded } from '../../../values/mobx.ts';
import { peek } from '../../../values/peek.ts';
import { unproxied } from '../../../values/proxies.ts';
import { type Fiber, type Hook, isComponent, Tag, walk } from '../fiber.ts';
import { reactRoots } from '../roots.ts';
import { contextStore, isAppProvider } from './context.ts';
import { type AtomUses, isAtom, isJotaiStore, jotaiStore } from './jotai.ts';
import { findObservables } from './mobx.ts';
import { asRedux, madeReduxStores } from './redux.ts';
import { asZustand, madeZustandStores } from './zustand.ts';

/**
 * A context with more providers than this is treated as per-row or per-field state, not as a store.
 */
const MAX_PROVIDERS_OF_A_CONTEXT = 3;

/** Stores are found where React keeps them anyway: in providers' values and in hooks' dependencies. */
export function findStores(tops: Fiber[] = reactRoots().map(({ current }) => current)): Store[] {
  const stores = new Map<object, Store>();
  const atoms = new Map<object, AtomUses>();
  const providers = new Map<unknown, Fiber[]>();
  const observables = isMobxLoaded() ? new MobxFinder() : undefined;

  const consider = (value: unknown): boolean => {
    if (!isObject(value) && !isFunction(value)) return false;
    const store = attempt(() => asZustand(value) ?? asRedux(value) ?? asQueryClient(unproxied(value)));
    if (store && !stores.has(store.identity)) stores.set(store.identity, store);
    return store !== undefined || isJotaiStore(value);
  };
  const considerHook = (fiber: Fiber, { memoizedState: given, queue }: Hook, index: number): void => {
    if (!Array.isArray(given)) return;
    const memoizedState: unknown[] = unproxied(given);
    if (memoizedState.length > 3) return;
    // A memo keeps `[value, dependencies]`; Jotai's reducer keeps `[value, store, atom]`.
    const held: unknown = queue ? memoizedState : memoizedState[1];
    if (!Array.isArray(held)) return;
    if (!queue) consider(held[0]);
    const atom = held.findLast(isAtom);
    const store = atom && (held.find(isJotaiStore) as object | undefined);
    if (!store) return;
    const uses = atoms.get(store) ?? (new Map() as AtomUses);
    if (queue || !uses.has(atom)) atoms.set(store, uses.set(atom, { fiber, index }));
  };

  const visit = (fiber: Fiber): void => {
    if (observables) attempt(() => findObservables(fiber, observables));
    if (fiber.tag === Tag.Provider) {
      const value = fiber.memoizedProps?.value;
      if (consider(value) || (isObject(value) && consider(attempt(() => peek(value, 'store'))))) return;
      const alike = providers.get(fiber.type) ?? [];
      if (alike.length <= MAX_PROVIDERS_OF_A_CONTEXT) providers.set(fiber.type, [...alike, fiber]);
    } else if (isComponent(fiber) && fiber.tag !== Tag.Class) {
      let index = 0;
      for (let hook = fiber.memoizedState as Hook | null; hook; hook = hook.next)
        considerHook(fiber, hook, index++);
    }
  };
  for (const top of tops) walk(top, visit);
  for (const made of [...madeReduxStores(), ...madeZustandStores()]) consider(made);

  const contexts = [...providers.values()]
    .filter(({ length }) => length <= MAX_PROVIDERS_OF_A_CONTEXT)
    .flat();
  return [
    ...stores.values(),
    ...[...atoms].map(([store, uses]) => jotaiStore(store, uses)),
    ...(observables?.stores() ?? []),
    ...contexts.filter(isAppProvider).map(contextStore),
  ];
}
