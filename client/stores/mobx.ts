import type { Store } from '../core/adapter.ts';
import { classOf } from '../values/describe.ts';
import { type Bag, isObject, isPlain } from '../values/kinds.ts';
import { administrationOf, isMobx, isObservable, isObservableObject, isValueBox } from '../values/mobx.ts';
import { peek } from '../values/peek.ts';
import { unproxied } from '../values/proxies.ts';
import { copyOf, isHeld } from './mobx-copies.ts';
import { areOwnersKnown, owners } from './mobx-owners.ts';

/** A plain object with no observable among this many members is taken for data, and not for a root store. */
const SAMPLED_MEMBERS = 50;
const MINIFIED_LENGTH = 2;

/**
 * Gathers the observables that components use. Each one that is not nested in another is a store.
 */
export class MobxFinder {
  readonly #found = new Map<Bag, string | undefined>();
  readonly #seen = new Set<unknown>();

  /** `depth` is how far to look into an object that is not observable itself, such as a root store. */
  consider(value: unknown, name?: string, depth = 0): void {
    if (!isObject(value) || this.#seen.has(value)) return;
    if (isObservable(value) || isValueBox(value)) {
      this.#seen.add(value);
      if (isHeld(value)) return;
      this.#found.set(value, name);
      copyOf(value);
    } else if (depth > 0 && !Array.isArray(value) && !(unproxied(value) instanceof Node)) {
      const seenBefore = this.#seen.size;
      for (const [index, key] of Object.keys(unproxied(value)).entries()) {
        if (index === SAMPLED_MEMBERS && this.#seen.size === seenBefore) break;
        this.consider(peek(value, key), key === 'current' ? name : key, depth - 1);
      }
    }
  }

  /** Follows what the reaction of an `observer` component, or a computed value, has read. */
  considerReadsOf(derivation: Bag): void {
    for (const atom of (derivation.observing_ ?? []) as Bag[]) {
      if (this.#seen.has(atom)) continue;
      const owner = owners.get(atom);
      // Boolean boxes are skipped, because MobX creates its own to track whether a key exists.
      if (owner) this.consider(owner.proxy_ ?? owner.target_ ?? owner);
      else if (areOwnersKnown && typeof atom.value_ !== 'boolean') this.consider(atom);
      this.#seen.add(atom);
      if (isMobx('ComputedValue', atom)) this.considerReadsOf(atom);
    }
  }

  stores(): Store[] {
    return [...this.#found].flatMap(([value, name]) => (isHeld(value) ? [] : [mobxStore(value, name)]));
  }
}

/** A box or a collection is shown as `{value}`, so that it has a key to write. */
function mobxStore(observable: Bag, foundAs: string | undefined): Store {
  const isObjectStore = isObservableObject(observable);
  const state = (value: unknown): object => (isObjectStore ? (value as object) : { value });
  return {
    kind: 'mobx',
    identity: administrationOf(observable) ?? observable,
    api: observable,
    name() {
      const className = isObjectStore && !isPlain(observable) ? classOf(observable) : '';
      return className.length > MINIFIED_LENGTH && className !== 'Object' ? className : foundAs;
    },
    read: () => state(observable),
    capture() {
      const copy = state(copyOf(observable));
      return () => copy;
    },
    subscribe: spyOnWrites,
    // Every path here leads into an observable, and `writeWhole` makes such writes itself.
    write: () => undefined,
  };
}

/** Only a development build of MobX tells its spies. It does so before a write, and again when that has ended. */
function spyOnWrites(listener: () => void): () => void {
  const globals = (globalThis as Bag).__mobxGlobals as { spyListeners: unknown[] };
  let isWriting = false;
  const spy = ({ type }: { type: string }): void => {
    if (isWriting && type === 'report-end') listener();
    isWriting = /^(update|add|remove|delete|splice)$/.test(type) || (isWriting && type !== 'report-end');
  };
  globals.spyListeners = [...globals.spyListeners, spy];
  return () => (globals.spyListeners = globals.spyListeners.filter((other) => other !== spy));
}
