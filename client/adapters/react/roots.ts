import type { Callable } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import type { Bag } from '../../values/kinds.ts';
import { type Fiber, fiberOf, type FiberRoot, noteCommit, rootOf } from './fiber.ts';
import { watchHookCalls } from './hook-calls.ts';
import { isDevOverlay } from './next-js.ts';

/** What React hands to developer tools. The functions exist in development builds only. */
export interface Renderer {
  version?: string;
  bundleType?: number;
  currentDispatcherRef?: Bag;
  scheduleUpdate?(fiber: Fiber): void;
  getCurrentFiber?(): Fiber | null;
}

interface DevtoolsHook {
  renderers: Map<number, Renderer>;
  inject(renderer: Renderer): number;
  onCommitFiberRoot(rendererId: number, root: FiberRoot, ...rest: unknown[]): void;
}

const HOOK = '__REACT_DEVTOOLS_GLOBAL_HOOK__';
const OWN_HOOK = Symbol.for('sightline.react');
const DEVELOPMENT_BUNDLE = 1;

export const renderers = new Map<number, Renderer>();
export const commitListeners = new Set<(root: FiberRoot) => void>();
const mounted = new Map<FiberRoot, Renderer | undefined>();
const joined = new WeakSet<DevtoolsHook>();
/** Whether a root may have rendered while the client was not listening. */
let mayHaveMissed = false;
let onNewRoot = (): void => undefined;

export function installHook(changed: () => void): void {
  onNewRoot = changed;
  // The hook goes on `Window.prototype`, so that React DevTools still installs its own if it loads
  // later.
  if (!(HOOK in globalThis)) {
    const hook = createHook();
    Object.defineProperty(Window.prototype, HOOK, {
      configurable: true,
      get: () => hook,
      set(value: unknown) {
        // Storybook gives a story's frame the hook of the page around it, whose client would then get the story.
        if (OWN_HOOK in Object(value)) return;
        Object.defineProperty(globalThis, HOOK, {
          value,
          writable: true,
          enumerable: true,
          configurable: true,
        });
      },
    });
  }
  joinHook();
  mayHaveMissed = document.readyState !== 'loading' || document.scripts.length > 1;
}

/**
 * Wraps the DevTools hook that React reports to, whether Sightline or another tool installed it.
 */
function joinHook(): void {
  const hook = (globalThis as { [HOOK]?: DevtoolsHook })[HOOK];
  if (!(hook?.renderers instanceof Map) || joined.has(hook)) return;
  joined.add(hook);
  mayHaveMissed = true;
  for (const [id, renderer] of hook.renderers) addRenderer(id, renderer);

  const inject = hook.inject.bind(hook);
  hook.inject = (renderer) => {
    const id = inject(renderer);
    addRenderer(id, renderer);
    return id;
  };
  const onCommit = hook.onCommitFiberRoot.bind(hook);
  hook.onCommitFiberRoot = (rendererId, root, ...rest) => {
    attempt(() => {
      if (isDevOverlay(root)) return;
      noteCommit(root);
      const isNew = !mounted.has(root);
      if (hasContent(root)) mounted.set(root, renderers.get(rendererId));
      else mounted.delete(root);
      if (isNew) onNewRoot();
      for (const listener of commitListeners) listener(root);
    });
    onCommit(rendererId, root, ...rest);
  };
}

function addRenderer(id: number, renderer: Renderer): void {
  renderers.set(id, renderer);
  const { currentDispatcherRef: holder, bundleType } = renderer;
  if (holder && bundleType === DEVELOPMENT_BUNDLE) attempt(() => watchHookCalls(holder, renderingFiber));
}

/** Returns the fiber that is rendering now. Only development builds expose it. */
export function renderingFiber(): Fiber | undefined {
  for (const renderer of renderers.values()) {
    const fiber = renderer.getCurrentFiber?.();
    if (fiber) return fiber;
  }
  return undefined;
}

function createHook(): DevtoolsHook {
  const known = new Map<number, Renderer>();
  const ignore: Callable = () => undefined;
  const hook = {
    renderers: known,
    [OWN_HOOK]: true,
    supportsFiber: true,
    inject: (renderer: Renderer) => known.set(known.size + 1, renderer).size,
    onCommitFiberRoot: ignore,
    onCommitFiberUnmount: ignore,
    onScheduleFiberRoot: ignore,
  };
  return hook;
}

function hasContent({ current }: FiberRoot): boolean {
  return (current.memoizedState as { element?: unknown } | null)?.element != null;
}

export function reactRoots(): FiberRoot[] {
  joinHook();
  if (mayHaveMissed) {
    // If React loaded before any hook, it never reports commits, so the DOM is searched on every
    // call.
    mayHaveMissed = false;
    if (renderers.size === 0) queueMicrotask(() => (mayHaveMissed = true));
    for (const node of [document, ...document.querySelectorAll('*')]) {
      const root = fiberOf(node, '__reactContainer$')?.stateNode as FiberRoot | undefined;
      if (root && !mounted.has(root) && !isDevOverlay(root)) mounted.set(root, undefined);
    }
    for (const root of mounted.keys()) if (!hasContent(root)) mounted.delete(root);
  }
  return [...mounted.keys()];
}

export function rendererOf(fiber: Fiber): Renderer | undefined {
  const root = rootOf(fiber);
  return (root && mounted.get(root)) ?? [...renderers.values()].at(0);
}
