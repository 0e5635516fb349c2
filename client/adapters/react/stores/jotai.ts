import type { Store } from '../../../core/adapter.ts';
import { attempt, listed, PageError } from '../../../core/errors.ts';
import { Interceptions } from '../../../tracing/intercept.ts';
import { byFirstKey, withEdits } from '../../../values/edits.ts';
import { freeName, hasFunctions } from '../../../values/kinds.ts';
import { unproxied } from '../../../values/proxies.ts';
import { Unknown } from '../../../values/types.ts';
import { currentOf, type Fiber, type Hook, hooksOf } from '../fiber.ts';
import { hookName, learnHookNames } from '../hook-names.ts';

export interface Atom {
  debugLabel?: string;
  write?: unknown;
  toString(): string;
}

interface JotaiStore {
  get(atom: Atom): unknown;
  set(atom: Atom, value: unknown): unknown;
}

/** Each atom that is in use, with a component that uses it and the place of the hook. */
export type AtomUses = Map<Atom, { fiber: Fiber; index: number }>;

export const isJotaiStore = (value: unknown): boolean => hasFunctions(value, 'get', 'set', 'sub');
export const isAtom = (value: unknown): value is Atom => hasFunctions(value, 'read', 'toString');

/** `useAtom` keeps `[value, store, atom]` in a reducer. */
export function isAtomHook(hook: Hook): boolean {
  const memoizedState = unproxied(hook.memoizedState);
  return Array.isArray(memoizedState) && memoizedState.length === 3 && isJotaiStore(memoizedState[1]);
}

export function stateOf(hook: Hook): unknown {
  return isAtomHook(hook) ? (hook.memoizedState as unknown[])[0] : hook.memoizedState;
}

export function jotaiStore(api: object, uses: AtomUses): Store {
  const store = api as JotaiStore;
  const named = (): Map<string, Atom> => {
    const atoms = new Map<string, Atom>();
    for (const [atom, { fiber, index }] of uses) {
      const hook = hooksOf(fiber)[index];
      const name = atom.debugLabel ?? (hook && hookName(fiber, hook, index)?.argument) ?? atom.toString();
      atoms.set(
        freeName(name, (taken) => atoms.has(taken)),
        atom,
      );
    }
    return atoms;
  };
  /** Reads a derived atom from its hook, because `store.get` could run the atom's function. */
  const valueOf = (atom: Atom, { fiber, index }: { fiber: Fiber; index: number }): unknown => {
    if (Object.getOwnPropertyDescriptor(atom, 'init')?.writable) return store.get(atom);
    const hook = hooksOf(currentOf(fiber) ?? fiber)[index];
    return hook && isAtomHook(hook) ? stateOf(hook) : new Unknown('computed', () => store.get(atom));
  };
  const capture = (): (() => object) => {
    const values = new Map([...uses].map(([atom, use]) => [atom, attempt(() => valueOf(atom, use))]));
    return () => Object.fromEntries([...named()].map(([name, atom]) => [name, values.get(atom)]));
  };
  const writable = (name: string): Atom => {
    const atom = named().get(name);
    if (atom?.write) return atom;
    const hint = `The atoms in use are: ${listed(named().keys())}.`;
    if (atom) throw new PageError('UNSUPPORTED', `${name} is derived from other atoms.`, hint);
    throw new PageError('NOT_FOUND', `No mounted component uses an atom "${name}".`, hint);
  };

  return {
    kind: 'jotai',
    identity: store,
    api,
    name: () => undefined,
    async learnNames() {
      for (const { fiber } of uses.values()) await learnHookNames(fiber);
    },
    capture,
    read: () => capture()(),
    // `store.sub` would keep an atom mounted after its components have gone.
    subscribe(listener) {
      const interceptions = new Interceptions();
      interceptions.method(store, 'set', (proceed) => {
        const result = proceed();
        listener();
        return result;
      });
      return () => interceptions.restore();
    },
    check: ([name = '']) => void writable(name),
    write(edits) {
      for (const [name, inner] of byFirstKey(edits)) {
        const atom = writable(name);
        store.set(atom, withEdits(store.get(atom), inner));
      }
      return undefined;
    },
  };
}
