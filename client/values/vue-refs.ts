// The internals of Vue's refs that development and production builds share.
import { type Bag, Unknown } from './types.ts';

interface Link {
  dep: Dep;
  version: number;
  nextDep?: Link;
  prevSub?: Link;
}

interface Dep {
  version: number;
  subs?: Link;
  computed?: Derived;
}

interface Derived {
  _value: unknown;
  dep?: Dep;
  deps?: Link;
  flags?: number;
  /** Vue has this before version 3.4. */
  _dirty?: boolean;
  /** Vue 3.4 has this instead. */
  effect?: { _dirtyLevel?: number };
}

const TRACKING = 4;
const DIRTY = 16;

/** The value that a `computed` or a `customRef` has cached, unless it may have changed since. */
export function cachedValueOf(ref: Bag): unknown {
  const derived = ref as unknown as Derived;
  const isComputed = 'effect' in ref;
  if (isComputed ? isUpToDate(derived) : wasReadSinceChange(derived)) return derived._value;
  return new Unknown(isComputed ? 'computed' : 'getter', () => ref.value, derived._value);
}

function isUpToDate({ flags, dep, deps, _dirty, effect }: Derived): boolean {
  if (flags === undefined) return (effect?._dirtyLevel ?? Number(_dirty)) === 0;
  if (!dep?.version) return false;
  if (flags & TRACKING && !(flags & DIRTY)) return true;
  for (let link = deps; link; link = link.nextDep) {
    const { version, computed } = link.dep;
    if (version !== link.version || (computed && !isUpToDate(computed))) return false;
  }
  return true;
}

function wasReadSinceChange({ dep }: Derived): boolean {
  for (let link = dep?.subs; link; link = link.prevSub) if (link.version === dep?.version) return true;
  return false;
}
