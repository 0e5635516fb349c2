// Copies Svelte's state into plain data. The rest of the client reads the target behind a proxy, but Svelte keeps
// each later write in a signal and leaves the target as it was.
import type { Callable } from '../../core/adapter.ts';
import { type Bag, isObject, isPlain } from '../../values/kinds.ts';
import { entriesOf } from '../../values/paths.ts';
import { peek } from '../../values/peek.ts';
import { proxies } from '../../values/proxies.ts';
import { sourceText, Unknown } from '../../values/types.ts';
import { hooked } from './hook.ts';
import { Flag, type Signal } from './runtime.ts';

const MAX_COPIES = 200_000;
const MAX_DEPTH = 200;
/** The compiler gives this getter to a class's `$state` field, and to state that a function returns. */
const SIGNAL_GETTER = /^get [\w$]+\(\) \{\s*return \$\.get\((?:this\.#)?[\w$]+\);\s*\}$/;

const originals = new WeakMap<object, object>();
let signalsMet: Set<Signal> | undefined;

export function isStateProxy(value: unknown): boolean {
  const handler = proxies.get(value as object)?.[1] as Bag | undefined;
  return handler !== undefined && sourceText(handler.has).includes('STATE_SYMBOL');
}

/** The app's own object, if `value` is a copy of it. Undo uses this to put the same object back. */
export function originalOf(value: unknown): unknown {
  return originals.get(value as object) ?? value;
}

/** Svelte keeps a derived up to date only while something reads it, and computing it would run the app's code. */
export function valueOfSignal({ f: flags, v: value, reactions }: Signal): unknown {
  const isStale = (flags & (Flag.Dirty | Flag.MaybeDirty)) !== 0 || !reactions?.length;
  return flags & Flag.Derived && isStale ? new Unknown('$derived') : value;
}

/** Returns the value of the first signal that a compiled getter reads, and stops the getter there. */
export function firstSignalValue(getter: Callable, receiver: unknown): unknown {
  let value: unknown = new Unknown('getter');
  hooked.onGet = (signal) => {
    signalsMet?.add(signal);
    value = valueOfSignal(signal);
    throw new Error();
  };
  try {
    getter.call(receiver);
  } catch {
    // The getter has been stopped as planned.
  } finally {
    hooked.onGet = undefined;
  }
  return value;
}

/** Reads one member. The traps of a state proxy are Svelte's own code, and outside an effect they track nothing. */
export function memberOf(holder: object, key: string): unknown {
  if (proxies.has(holder) && !isStateProxy(holder)) return peek(holder, key);
  const member = descriptorOf(holder, key);
  if (!member) return undefined;
  if (!member.get) return member.value;
  return SIGNAL_GETTER.test(sourceText(member.get))
    ? firstSignalValue(member.get, holder)
    : peek(holder, key);
}

export function descriptorOf(
  holder: object | null,
  key: string,
): { value?: unknown; get?: Callable; set?: unknown } | undefined {
  if (!holder) return undefined;
  return (
    Object.getOwnPropertyDescriptor(holder, key) ??
    descriptorOf(Object.getPrototypeOf(holder) as object | null, key)
  );
}

/** Gives the data in a signal or a state proxy that turns up outside a component, as in a probe or a console line. */
export function unwrapState(value: object): unknown {
  const isSignal =
    !proxies.has(value) && ['wv', 'rv', 'reactions', 'equals'].every((key) => Object.hasOwn(value, key));
  const held = isSignal ? valueOfSignal(value as Signal) : value;
  // This can run inside an effect, which must not come to depend on what is copied.
  return isStateProxy(held) ? hooked.runtime?.untrack(() => createSnapshotter()(held)) : held;
}

/** The signals of the class instances that these values hold. */
export function signalsIn(values: unknown[]): Set<Signal> {
  const met = (signalsMet = new Set<Signal>());
  try {
    createSnapshotter()(values);
  } finally {
    signalsMet = undefined;
  }
  return met;
}

/** One copier copies a shared object once. */
export function createSnapshotter(): (value: unknown) => unknown {
  const copies = new Map<object, object>();
  const copy = (value: unknown, depth: number): unknown => {
    if (!isObject(value) || (proxies.has(value) && !isStateProxy(value)) || value instanceof Unknown)
      return value;
    const known = copies.get(value);
    if (known) return known;
    const made = emptyLike(value);
    if (!made) return value;
    if (copies.size >= MAX_COPIES || depth > MAX_DEPTH) return new Unknown('too large');
    copies.set(value, made);
    originals.set(made, value);
    if (made instanceof Map || made instanceof Set) {
      for (const [key, member] of entriesOf(value as unknown as Set<unknown>)) {
        if (made instanceof Map) made.set(key, copy(member, depth + 1));
        else made.add(copy(member, depth + 1));
      }
    } else {
      for (const key of keysOf(value))
        Object.defineProperty(made, key, {
          value: copy(memberOf(value, key), depth + 1),
          enumerable: true,
          writable: true,
          configurable: true,
        });
    }
    return made;
  };
  return (value) => copy(value, 0);
}

/** Undefined for an object that holds no state, such as a Date or an element. */
function emptyLike(value: object): object | undefined {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  const isBuiltIn =
    value instanceof Date || value instanceof RegExp || value instanceof Error || Symbol.toStringTag in value;
  return isPlain(value) || !isBuiltIn ? {} : undefined;
}

/** An object's own keys, and the `$state` and `$derived` fields of its classes. */
function keysOf(value: object): string[] {
  const keys = Object.keys(value);
  if (isStateProxy(value) || Array.isArray(value)) return keys;
  for (let level = Object.getPrototypeOf(value) as object | null; level && level !== Object.prototype;) {
    for (const key of Object.getOwnPropertyNames(level))
      if (SIGNAL_GETTER.test(sourceText(descriptorOf(level, key)?.get))) keys.push(key);
    level = Object.getPrototypeOf(level) as object | null;
  }
  return keys;
}
