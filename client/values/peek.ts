// Reads the app's objects without running any code of the app that could have an effect.
import type { Callable } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { isImmutable, plainViewOf } from './immutable.ts';
import { boxAt, collectionIn, contentOf, isBox, isMobxLoaded } from './mobx.ts';
import { isForeignProxy, isVirtual, NativeProxy, proxies, unproxied, vueInstanceBehind } from './proxies.ts';
import { purityOf } from './purity.ts';
import { ABSENT, type Bag, isFunction, isObject, sourceText, Unknown } from './types.ts';
import { cachedValueOf } from './vue-refs.ts';

const VUE_SECTIONS = ['setupState', 'data', 'props', 'ctx'];

const ownViews = new WeakSet<object>();

/** Marks an object whose getters are the client's own, so that reads go through them. */
export function ownView<View extends object>(view: View): View {
  ownViews.add(view);
  return view;
}

/**
 * Returns `holder[key]`, `ABSENT` if there is no such key, or an `Unknown` if reading it would run
 * the app's code.
 */
export function peek(holder: object, key: PropertyKey): unknown {
  const raw = unproxied(holder) as Bag;
  const instance = raw === holder ? undefined : vueInstanceBehind(holder);
  if (instance) {
    const section = VUE_SECTIONS.map((name) => unproxied(instance[name]) as Bag).find((bag) => key in bag);
    return section ? peek(section, key) : ABSENT;
  }
  for (
    let level: object | null = raw;
    level;
    level = unproxied(Object.getPrototypeOf(level) as object | null)
  ) {
    const member: { value?: unknown; get?: Callable } | undefined = Object.getOwnPropertyDescriptor(
      level,
      key,
    );
    if (!member) continue;
    if (!member.get) return member.value;
    // React shadows a field's `value` and `checked` with getters that only pass on the browser's.
    if (level === raw && raw._valueTracker && key in Object.getPrototypeOf(raw)) continue;
    return ownViews.has(raw) ? member.get.call(raw) : valueOfGetter(holder, key, member.get);
  }
  return ABSENT;
}

function valueOfGetter(holder: object, key: PropertyKey, getter: Callable): unknown {
  const raw = unproxied(holder) as Bag;
  if (key === 'value' && raw.__v_isRef === true) return valueOfRef(raw);
  const box = boxAt(raw, key);
  if (box) return orComputed(contentOf(box), box.derivation, raw);
  // Lit 3.2 and earlier wrap the getter of each reactive property.
  if (raw.renderOptions && /^get\(\)\s*\{\s*return \w+\??\.call\(this\);?\s*\}$/.test(sourceText(getter)))
    return getter.call(raw);
  return orComputed(new Unknown('getter', () => Reflect.get(holder, key)), getter, raw);
}

function valueOfRef(ref: Bag): unknown {
  if ('_rawValue' in ref) return ref._rawValue;
  if (!isObject(ref._object)) return cachedValueOf(ref);
  const value = peek(ref._object, ref._key as string);
  return value === ABSENT || value === undefined ? ref._defaultValue : value;
}

/** Works out an unknown value from the function that gives it, if that function can have no effect. */
export function orComputed(value: unknown, code: unknown, receiver: object): unknown {
  if (!(value instanceof Unknown) || !isFunction(code)) return value;
  const purity = purityOf(code);
  if (purity === 'harmless') return code.call(receiver);
  if (purity === 'impure') return value;
  try {
    const guarded = readOnly(receiver, sourceText(code).includes('.value'));
    return code.call(guarded, guarded);
  } catch {
    return value;
  }
}

/**
 * Returns a read-only proxy that throws on any write, on the app's functions and on unknown values.
 */
function readOnly(root: object, readsRefs: boolean): unknown {
  const standIns = new Map<unknown, object>();
  const refuse = (): never => {
    throw new TypeError();
  };
  const guard = (held: unknown): unknown => {
    // Whether Vue would have unwrapped a ref depends on how the app reaches it.
    if ((readsRefs && isRef(held)) || isImmutable(unwrap(held))) refuse();
    const data = isObject(held) && vueInstanceBehind(held) ? held : dataOf(held);
    if (data instanceof Unknown || isFunction(data)) refuse();
    if (!isObject(data)) return data;
    const isList = Array.isArray(data);
    const handler: ProxyHandler<object> = {
      get(_, key) {
        const member = peek(data, key);
        if (member === ABSENT) return held === root ? refuse() : undefined;
        return isList && isFunction(member) && member === Reflect.get([], key) ? member : guard(member);
      },
      has: (_, key) => peek(data, key) !== ABSENT,
      set: refuse,
      ownKeys: refuse,
      deleteProperty: refuse,
    };
    const standIn = standIns.get(data) ?? new NativeProxy(isList ? [] : {}, handler);
    standIns.set(data, standIn);
    proxies.set(standIn, [data, {}]);
    return standIn;
  };
  return guard(root);
}

export function vueFlag(value: unknown, flag: string): unknown {
  return isObject(value) && !isForeignProxy(value) ? attempt(() => value[flag]) : undefined;
}

export function isRef(value: unknown): value is { value: unknown } {
  return isObject(value) && attempt(() => unproxied(value).__v_isRef) === true;
}

/**
 * An adapter adds a function here if its framework has proxies or boxes that do not hold their current data. The
 * function returns that data, and returns any other value as it is.
 */
export const unwrappers: ((value: object) => unknown)[] = [];

/** Applies `unwrappers` alone. */
export function unwrapByAdapters(value: unknown): unknown {
  return unwrappers.reduce((held, open) => (isObject(held) || isFunction(held) ? open(held) : held), value);
}

/** The value that the app keeps inside Vue's refs and proxies, inside a MobX box, or inside an adapter's own kind. */
export function unwrap(wrapped: unknown): unknown {
  const value = unwrappers.length > 0 ? unwrapByAdapters(wrapped) : wrapped;
  if (!isObject(value)) return value;
  const raw = vueFlag(value, '__v_raw');
  if (isObject(raw) && raw !== value) return unwrap(raw);
  if (isRef(value)) return unwrap(peek(value, 'value'));
  return isMobxLoaded() && isBox(value) ? unwrap(contentOf(value)) : value;
}

/** Maps that stand for a collection of MobX or Immutable.js. */
export const mapViews = new WeakSet<object>();

/** Returns a value's data as native types, one level deep. The result must not be modified. */
export function dataOf(wrapped: unknown): unknown {
  const value = unwrap(wrapped);
  if (!isObject(value) || vueInstanceBehind(value)) return value;
  if (isVirtual(value)) return new Unknown('Proxy');
  const raw = unproxied(value);
  const view = isImmutable(raw) ? plainViewOf(raw) : collectionIn(raw);
  if (view instanceof Map) mapViews.add(view);
  return view ?? raw;
}

/**
 * Works like `unwrap`, but runs the getter behind an unknown value. Only a write or a call may use
 * it.
 */
export function resolve(wrapped: unknown): unknown {
  const value = unwrap(wrapped);
  return isUnknown(value) && value.run ? resolve(value.run()) : value;
}

export function isUnknown(value: unknown): value is Unknown {
  return unproxied(value) instanceof Unknown;
}
