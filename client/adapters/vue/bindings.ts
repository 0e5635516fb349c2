import { type Bag, isFunction, isObject, isReactive, isRef, lazyView, unwrap } from '../../values/kinds.ts';
import { isUnknown, peek } from '../../values/peek.ts';
import { unproxied } from '../../values/proxies.ts';
import { optionsComputed } from './computed.ts';
import { type Instance } from './instance.ts';
import { NUXT_PROVIDED, nuxtOf } from './nuxt.ts';
import { setupRefsOf } from './setup-refs.ts';

export type Section = 'state' | 'computed' | 'methods' | 'refs';

/** A value that a component names, and the object through which it is read and written. */
export interface Binding {
  section: Section;
  holder: Bag;
  /** False for a plain variable of `<script setup>`, whose changes cause no render. */
  reactive: boolean;
  /** Reads a computed property of the Options API, whose ref the holder does not expose. */
  read?: (name: string) => unknown;
}

export function bindingsOf(instance: Instance): Map<string, Binding> {
  const bindings = new Map<string, Binding>();
  const add = (holder: Bag, names: string[], section?: Section, read?: Binding['read']): void => {
    for (const name of names) {
      const found = section ? { section, reactive: true } : classify(holder, name);
      if (found && !bindings.has(name)) bindings.set(name, { holder, read, ...found });
    }
  };
  const { setupState, exposed, data, proxy, type, refs } = instance;
  for (const holder of [setupState, exposed ?? {}])
    add(
      holder,
      Object.keys(holder).filter((name) => !/^(__|props$)/.test(name)),
    );
  add(data, Object.keys(unwrap(data) as Bag), 'state');
  if (proxy) {
    add(proxy, Object.keys(type.computed ?? {}), 'computed', (name) => optionsComputed(instance, name));
    add(proxy, Object.keys(type.methods ?? {}), 'methods');
  }
  add(refs, Object.keys(refs), 'refs');
  if (Object.keys(setupState).length === 0) {
    const unnamed = setupRefsOf(instance);
    add(unnamed as unknown as Bag, Object.keys(unnamed), 'state');
  }
  return bindings;
}

/** `<script setup>` exposes all that it declares or imports. Components and stores are not its state. */
function classify(holder: Bag, name: string): Omit<Binding, 'holder'> | undefined {
  const descriptor = Object.getOwnPropertyDescriptor(holder, name) ?? {};
  const value = peek(holder, name);
  const isImport = 'get' in descriptor && typeof descriptor.set !== 'function';
  if (isFunction(value)) return isImport ? undefined : { section: 'methods', reactive: false };
  if (isRef(value))
    return { section: 'effect' in value || 'fn' in value ? 'computed' : 'state', reactive: true };
  if (isObject(value) && ['render', 'setup', '$patch', 'currentRoute'].some((key) => key in unproxied(value)))
    return undefined;
  const reactive = isReactive(value);
  return isImport && !reactive ? undefined : { section: 'state', reactive };
}

export function sectionOf(bindings: Map<string, Binding>, section: Section): Bag {
  const names = [...bindings].flatMap(([name, binding]) => (binding.section === section ? [name] : []));
  return lazyView(names, (name) => valueOf(bindings.get(name) as Binding, name));
}

/**
 * Refs are read without Vue's proxy, which would evaluate them. Other values go through it, so that
 * calling their methods causes a render.
 */
function valueOf({ holder, read }: Binding, name: string): unknown {
  if (read) return read(name);
  const value = peek(holder, name);
  return isRef(value) || isUnknown(value) ? value : holder[name];
}

/**
 * Lists everything that an instance or its ancestors provide, because Vue does not record what is
 * injected.
 */
export function providedTo({ provides, appContext }: Instance): Map<string, PropertyKey> {
  const keys = new Map<string, PropertyKey>();
  for (
    let level = provides;
    level !== appContext.provides;
    level = Object.getPrototypeOf(level) as typeof provides
  ) {
    for (const key of Reflect.ownKeys(level)) keys.set(nameOfKey(key), key);
    if (Object.getPrototypeOf(level) === null) break;
  }
  for (const key of Object.keys(appContext.provides)) keys.set(key, key);
  keys.delete('');
  if (nuxtOf(appContext.app)) for (const name of keys.keys()) if (NUXT_PROVIDED.test(name)) keys.delete(name);
  return keys;
}

/** Returns an empty name for Vue Router's internal keys, so that they are not listed. */
export function nameOfKey(key: PropertyKey): string {
  return typeof key === 'symbol' ? (key.description ?? '').replace(/^router view.*/, '') : String(key);
}
