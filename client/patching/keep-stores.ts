import type { Store } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { inheritId } from '../stores/registry.ts';
import { portableDataOf } from '../values/portable.ts';

/**
 * Gives each store that a hot update has made anew the data of the store that it replaces. The two are matched
 * by their kind and keys. Returns a description of each store whose data was lost.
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
      if (!successor?.takeOver) return false;
      made.splice(made.indexOf(successor), 1);
      inheritId(successor, old);
      successor.takeOver(portableDataOf(old.read() as object));
      return true;
    });
    return isKept || ofItsKind.length === 0 ? [] : `a ${old.kind} store`;
  });
}
