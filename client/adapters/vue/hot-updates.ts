import type { HotUpdateSupport, LocalState } from '../../core/hot-updates.ts';
import { peek } from '../../values/peek.ts';
import { isPortable } from '../../values/portable.ts';
import { rootOf, vueApps } from './apps.ts';
import { type Instance, nameOf, walk } from './instance.ts';

/** The marks by which Vue's reactive values and Pinia's store definitions are known. */
interface Marked extends Record<string, unknown> {
  __v_isRef?: boolean;
  __v_isReactive?: boolean;
  __v_isReadonly?: boolean;
  __v_raw?: object;
  $id?: string;
}

interface Pinia {
  _s: Map<string, { _hmrPayload?: object }>;
}

type DevelopmentInstance = Instance & { devtoolsRawSetupState?: Record<string, unknown> };

export const hotUpdates: HotUpdateSupport = {
  mountPoints: () => vueApps().flatMap(({ _container }) => _container ?? []),

  localStates() {
    const found: LocalState[] = [];
    for (const root of vueApps().flatMap((app) => rootOf(app) ?? []))
      walk(root, (instance) => found.push(localStateOf(instance)));
    return found;
  },

  carryExport(previous, current) {
    carryValue(previous, current);
    return true;
  },

  watchForOldCode() {
    // Without `acceptHMRUpdate`, Pinia keeps a store with its old code. With it, the store gets a new `_hmrPayload`.
    const stores = pinias().flatMap(({ _s }) =>
      [..._s].map(([id, store]) => ({ id, store, code: store._hmrPayload })),
    );
    if (stores.length === 0) return undefined;
    return (exported) =>
      typeof exported === 'function' &&
      stores.some(({ id, store, code }) => id === peek(exported, '$id') && store._hmrPayload === code);
  },
};

function pinias(): Pinia[] {
  return vueApps().flatMap((app) => (app.config.globalProperties.$pinia as Pinia | undefined) ?? []);
}

function localStateOf(instance: DevelopmentInstance): LocalState {
  const takeOver = (previous: object): void => {
    const old = previous as DevelopmentInstance;
    refill(old.data, instance.data);
    for (const [key, value] of Object.entries(instance.devtoolsRawSetupState ?? {})) {
      if (isData(value)) carryValue(old.devtoolsRawSetupState?.[key], value);
    }
  };
  return { name: nameOf(instance), identity: instance, takeOver };
}

function carryValue(previous: unknown, current: unknown): void {
  if (previous === current || Object(previous) !== previous || Object(current) !== current) return;
  const [from, to] = [previous as Marked, current as Marked];
  if (to.__v_isReadonly) return;

  if (typeof current === 'function' && to.$id) {
    // Pinia keeps a store by its id. It takes new code only if the definition is called with the old store.
    for (const pinia of pinias()) {
      const store = pinia._s.get(to.$id);
      if (store) (current as (...args: unknown[]) => void)(pinia, store);
    }
  } else if (to.__v_isRef) {
    if (!('effect' in to) && isData(from.value)) to.value = from.value;
  } else if (to.__v_isReactive) refill(from, to);
}

function refill(from: object, to: object): void {
  if (Array.isArray(from) && Array.isArray(to)) to.splice(0, to.length, ...(from as unknown[]));
  else if (from instanceof Map && to instanceof Map) from.forEach((value, key) => to.set(key, value));
  else if (from instanceof Set && to instanceof Set) from.forEach((value) => to.add(value));
  else Object.assign(to, dataOf(from));
}

/** A template ref to a component, which has `$el`, belongs to the old rendering as a node does. */
function isData(value: unknown): boolean {
  return isPortable(value) && !('$el' in Object(Array.isArray(value) ? value[0] : value));
}

/** Leaves out getters and computed values, which the new code works out again. */
function dataOf(values: object): object {
  const raw = (values as Marked).__v_raw ?? values;
  const isStored = (key: string): boolean => {
    const stored: { value?: Marked; writable?: boolean } = Object.getOwnPropertyDescriptor(raw, key) ?? {};
    return Boolean(stored.writable) && !stored.value?.__v_isReadonly;
  };
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => isStored(key) && isData(value)));
}
