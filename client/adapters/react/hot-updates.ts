import type { HotUpdateSupport, LocalState, UnusedExports } from '../../core/hot-updates.ts';
import { portableDataOf } from '../../values/portable.ts';
import { type Fiber, hooksOf, isComponent, nameOf, walk } from './fiber.ts';
import { reactRoots } from './roots.ts';
import { isAtom } from './stores/jotai.ts';

interface ClassInstance {
  state?: object | null;
  setState(state: unknown): void;
}

/** A Zustand store, or the hook that `create()` returns. */
interface ExportedStore {
  getState?: () => object;
  setState?: (state: object) => void;
}

export const hotUpdates: HotUpdateSupport = {
  mountPoints: () => reactRoots().map(({ containerInfo }) => containerInfo),

  localStates() {
    const found: LocalState[] = [];
    for (const { current } of reactRoots()) walk(current, (fiber) => found.push(...localStateOf(fiber)));
    return found;
  },

  carryExport(previous: ExportedStore, current: ExportedStore) {
    // This runs before React renders, so the app never sees an exported Zustand store empty.
    if (previous.getState && current.setState) current.setState(portableDataOf(previous.getState()));
    // Only a primitive atom, which has `init`, holds state of its own.
    return !(isAtom(previous) && 'init' in previous);
  },

  prepare: ignoreExports,
};

/** Fast Refresh keeps hooks by itself. When it cannot, the hooks have changed and cannot be matched up. */
function localStateOf(fiber: Fiber): [LocalState] | [] {
  if (!isComponent(fiber)) return [];
  const name = nameOf(fiber);
  const instance = fiber.stateNode as ClassInstance | null;
  // Fast Refresh remounts an error boundary in order to clear its error, which must not be carried over.
  if (instance && isErrorBoundary(fiber)) return [];
  if (instance?.state)
    return [{ name, identity: instance, takeOver: (old) => instance.setState((old as ClassInstance).state) }];
  const queue = hooksOf(fiber).find((hook) => hook.queue?.lastRenderedReducer)?.queue;
  return queue ? [{ name, identity: queue }] : [];
}

function isErrorBoundary({ type }: Fiber): boolean {
  return 'getDerivedStateFromError' in (type as object);
}

/** Fast Refresh declines a module that exports more than components, even if nothing imports the rest. */
function ignoreExports(unused: UnusedExports): () => void {
  const page = globalThis as { __getReactRefreshIgnoredExports?: (module: { id: string }) => string[] };
  const own = page.__getReactRefreshIgnoredExports;
  page.__getReactRefreshIgnoredExports = (module) => [
    ...(own?.(module) ?? []),
    ...(unused.find(({ path }) => module.id.endsWith(path))?.names ?? []),
  ];
  return () => (page.__getReactRefreshIgnoredExports = own);
}
