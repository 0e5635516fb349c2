import type { Store } from '../../../core/adapter.ts';
import { attempt } from '../../../core/errors.ts';
import { bundlerUpdate } from '../../../core/hot-updates.ts';
import type { Position } from '../../../protocol.ts';
import { callSiteAt } from '../../../sources/call-site.ts';
import { framesOf, isLibraryUrl } from '../../../sources/stack.ts';
import { withEdits } from '../../../values/edits.ts';
import { holdsState, type StateHolder, WeakList } from './immutable.ts';

interface ZustandStore extends StateHolder {
  setState(state: unknown, replace: true): void;
  persist?: { getOptions(): { name?: string } };
}

const MINIFIED_LENGTH = 2;
/** Zustand's own functions, which a bundler may put into one script with the app's. */
const FACTORY = /^(?:Module\.)?create(?:WithEqualityFn)?(?:Impl)?$/;

const made = new WeakList<ZustandStore>();
const births = new WeakMap<object, { trace: Error; update?: object }>();

/**
 * Wraps `Object.assign`, which `create()` uses to copy the store onto its hook. There is no other
 * way to find a Zustand 4 store, or a store that no mounted component reads.
 */
export function installZustand(): void {
  const native = Object.assign;
  Object.assign = function assign(target: object, ...sources: unknown[]): unknown {
    if (typeof target === 'function') attempt(() => note(sources[0]));
    return native(target, ...sources);
  } as typeof native;
}

function note(source: unknown): void {
  if (!holdsState(source, 'setState')) return;
  const store = source as ZustandStore;
  made.add(store);
  births.set(store.getState, { trace: new Error(), update: bundlerUpdate.current });
}

/** Lists only the stores from each module's latest run, because a hot update creates them again. */
export function madeZustandStores(): unknown[] {
  const stores = made.list().map((store) => {
    const url = makerOf(store)?.url ?? '';
    // Under a bundler a run has no URL of its own, so a store is known by its keys instead.
    return bundlerUpdate.hasCome
      ? {
          store,
          module: Object.keys(Object(store.getState()) as object).join(),
          run: births.get(store.getState)?.update,
        }
      : { store, module: url.replace(/\?.*/, ''), run: url };
  });
  const newestRuns = new Map(stores.flatMap(({ module, run }) => (run === undefined ? [] : [[module, run]])));
  return stores.flatMap(({ store, module, run }) => (newestRuns.get(module) === run ? [store] : []));
}

export function asZustand(value: unknown): Store | undefined {
  if (!holdsState(value, 'setState')) return undefined;
  const store = value as ZustandStore;
  return {
    kind: 'zustand',
    identity: store.getState,
    get api() {
      return { ...store, ...(store.getState() as object) };
    },
    name: async () => (await variableOf(store)) ?? store.persist?.getOptions().name,
    read: () => store.getState(),
    takeOver: (data) => store.setState({ ...(store.getState() as object), ...data }, true),
    subscribe: (listener) => store.subscribe(listener),
    write(edits) {
      store.setState(withEdits(store.getState(), edits), true);
      return undefined;
    },
  };
}

function makerOf(store: ZustandStore): Position | undefined {
  const [own, ...callers] = framesOf(births.get(store.getState)?.trace.stack);
  return callers.find(({ url, name }) => url !== own?.url && !isLibraryUrl(url) && !FACTORY.test(name));
}

async function variableOf(store: ZustandStore): Promise<string | undefined> {
  const caller = makerOf(store);
  const variable = caller && (await callSiteAt(caller))?.variable;
  return variable && variable.length > MINIFIED_LENGTH ? variable : undefined;
}
