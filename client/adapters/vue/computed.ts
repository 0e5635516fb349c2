// Vue and Pinia keep the functions and refs behind some computed values in closures. This file finds them.
import { type Bag, isFunction, isObject, unwrap } from '../../values/kinds.ts';
import { orComputed } from '../../values/peek.ts';
import { unproxied } from '../../values/proxies.ts';
import { Unknown } from '../../values/types.ts';
import type { App, Instance } from './instance.ts';

interface Effect {
  /** A list before Vue 3.5, and a chain of links since. */
  deps?: { computed?: object }[] | Link;
  /** Only Vue versions before 3.4 have this. */
  computed?: object;
}

interface Link {
  dep: { computed?: object };
  nextDep?: Link;
}

type PiniaPlugin = (context: { store: object; options: { getters?: Bag } }) => void;

const piniaGetters = new WeakMap<object, Bag | undefined>();

/** Registers a Pinia plugin, because only plugins get to see a store's options. */
export function trackGetters(app: App | undefined): void {
  const plugins = (app?.config.globalProperties.$pinia as { _p?: PiniaPlugin[] } | undefined)?._p;
  if (!plugins?.includes(noteGetters)) plugins?.push(noteGetters);
}

const noteGetters: PiniaPlugin = ({ store, options }) =>
  void piniaGetters.set(unproxied(store), options.getters);

/** The function behind a getter of a Pinia store. */
export function getterOf(store: Bag, name: string): unknown {
  const getters = piniaGetters.get(store) ?? (store._hmrPayload as { getters?: Bag } | undefined)?.getters;
  return getters?.[name];
}

/** Reads a computed property of the Options API without evaluating it. */
export function optionsComputed(instance: Instance, name: string): unknown {
  const { proxy, type } = instance;
  const ref = refBehind(instance, name);
  const cached = ref ? unwrap(ref) : new Unknown('computed', () => proxy?.[name]);
  const option = type.computed?.[name];
  return orComputed(cached, isObject(option) ? option.get : option, proxy ?? {});
}

/**
 * Extracts the ref from the getter `() => ref.value`, by making `value` return the ref itself for
 * one call.
 */
function refBehind(instance: Instance, name: string): unknown {
  const property: { get?: unknown } = Object.getOwnPropertyDescriptor(unproxied(instance.proxy), name) ?? {};
  const { get } = property;
  const sample = anyComputedOf(instance);
  if (!sample || !isFunction(get)) return undefined;
  const prototype = Object.getPrototypeOf(sample) as object;
  const original = Object.getOwnPropertyDescriptor(prototype, 'value');
  if (!original) return undefined;
  Object.defineProperty(prototype, 'value', {
    get(this: object) {
      return this;
    },
  });
  try {
    return get();
  } finally {
    Object.defineProperty(prototype, 'value', original);
  }
}

/**
 * Finds any computed ref that the instance's render or watchers use, as a way to reach the
 * prototype of such refs.
 */
function anyComputedOf(instance: Instance): object | undefined {
  for (const { deps, computed } of (instance as unknown as { scope: { effects: Effect[] } }).scope.effects) {
    let found = computed;
    if (Array.isArray(deps)) found ??= deps.find((dep) => dep.computed)?.computed;
    else for (let link = deps; link && !found; link = link.nextDep) found = link.dep.computed;
    if (found) return found;
  }
  return undefined;
}
