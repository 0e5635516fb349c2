import type { Store } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { dataOf } from './keep-values.ts';

const WRITABLE = ['zustand', 'redux'];

/**
 * Gives a store that was made anew the state of the one whose place it takes, which is known by its keys.
 * Names the kinds of those that could not take it.
 */
export function keepStores(known: Store[], current: Store[]): string[] {
  const keysOf = (store: Store): string => Object.keys(Object(store.read()) as object).join();
  const isIn = (stores: Store[], store: Store): boolean =>
    stores.some(({ identity }) => identity === store.identity);
  const gone = known.filter((store) => store.kind !== 'context' && !isIn(current, store));
  const made = current.filter((store) => !isIn(known, store));
  return gone.flatMap((old) => {
    const ofItsKind = made.filter(({ kind }) => kind === old.kind);
    const successor = ofItsKind.find((store) => keysOf(store) === keysOf(old));
    const isKept = attempt(() => {
      if (!successor || !WRITABLE.includes(old.kind)) return false;
      made.splice(made.indexOf(successor), 1);
      successor.write(
        Object.entries(dataOf(old.read() as object)).map(([key, value]) => ({ path: [key], value })),
      );
      return true;
    });
    return isKept || ofItsKind.length === 0 ? [] : `a ${old.kind} store`;
  });
}
