import type { Edit } from '../core/adapter.ts';
import { type Bag, isObject } from './kinds.ts';
import { administrationOf, boxAt, isBox, isMobx, isObservable, isObservableObject } from './mobx.ts';
import { assignChild, childOf, withValueAt } from './paths.ts';
import { resolve, unwrap } from './peek.ts';

interface Globals {
  inBatch: number;
  allowStateChanges: boolean;
}

/**
 * A write to a MobX observable. MobX triggers the render, so the enclosing component or store is
 * left alone.
 */
export interface ObservableWrite {
  observable: Bag;
  make(): void;
}

/** The write to the innermost observable on the edit's path, if there is one. */
export function observableWrite(root: unknown, { path, value }: Edit): ObservableWrite | undefined {
  let write: ObservableWrite | undefined;
  let holder: unknown;
  let held = root;
  for (let depth = 0; depth <= path.length; depth++) {
    const [key, ...rest] = path.slice(depth);
    const [box, current] = [held, unwrap(held)];
    if (isBox(box) && (key === undefined || !isObservable(current))) {
      const set = (next: unknown): void => (box as Bag as { set(value: unknown): void }).set(next);
      write = { observable: box, make: () => set(withValueAt(current, path.slice(depth), value)) };
    } else if (isObservable(current) && key !== undefined) {
      const make = (): void => {
        const child = childOf(current, key);
        const next = rest.length > 0 ? withValueAt(resolve(child), rest, value) : value;
        assignChild(current, key, next);
      };
      write = { observable: current, make };
    } else if (isObservable(current) && !isObservableObject(current) && isObject(value)) {
      // If nothing observes the slot that holds this collection, its contents are replaced instead.
      const replace = (): void => (current as Bag as { replace(contents: unknown): void }).replace(value);
      if (!isObservedSlot(holder, path.at(-1) ?? '')) write = { observable: current, make: replace };
    }
    if (key === undefined) break;
    holder = current;
    held = childOf(current, key);
  }
  return write;
}

/** Whether MobX notices a new value under this key, and makes it observable. */
export function isObservedSlot(holder: unknown, key: string): boolean {
  return isObservableObject(holder) ? boxAt(holder, key) !== undefined : isObservable(holder);
}

/** Makes the writes as `runInAction` would: `enforceActions` does not warn, and reactions run once, at the end. */
export function inAction(writes: ObservableWrite[]): void {
  const [first] = writes;
  if (!first) return;
  const globals = ((globalThis as Bag).__mobxGlobals ?? { inBatch: 0 }) as Globals;
  const { allowStateChanges } = globals;
  globals.allowStateChanges = true;
  globals.inBatch++;
  try {
    for (const write of writes) write.make();
  } finally {
    globals.inBatch--;
    globals.allowStateChanges = allowStateChanges;
    runReactions(first.observable);
  }
}

/** Runs MobX's pending reactions by reporting a change on a new atom that nothing observes. */
function runReactions(observable: Bag): void {
  const atom = [observable, ...Object.values(administrationOf(observable) ?? {})].find((field) =>
    isMobx('Atom', field),
  );
  if (!atom) return;
  const AtomOrBox = atom.constructor as new (name: string, enhancer: () => void) => { reportChanged(): void };
  new AtomOrBox('sightline', () => undefined).reportChanged();
}
