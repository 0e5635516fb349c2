import type { Callable, Edit } from '../../core/adapter.ts';
import { PageError } from '../../core/errors.ts';
import { withEdits } from '../../values/edits.ts';
import { type Bag, isObject } from '../../values/kinds.ts';
import { refObjects } from '../../values/live.ts';
import { ABSENT } from '../../values/paths.ts';
import { type Fiber, type Hook, hooksOf, isComponent, Tag } from './fiber.ts';
import { sectionByShape } from './hook-names.ts';
import { rendererOf } from './roots.ts';

interface ClassInstance {
  state: unknown;
  forceUpdate(): void;
  setState(state: unknown): void;
}

/** What a hook held before it was written in place, which the next commit could not otherwise tell. */
export const overwritten = new WeakMap<Hook, unknown>();

export function isSettable(hook: Hook): boolean {
  return hook.queue?.lastRenderedReducer != null && hook.queue.dispatch != null;
}

/** Makes known the refs that can have been handed down to a fiber, so that a write does not copy them. */
export function noteRefs(from: Fiber): void {
  for (let fiber: Fiber | null = from; fiber; fiber = fiber.return) {
    for (const hook of isComponent(fiber) ? hooksOf(fiber) : [])
      if (sectionByShape(hook) === 'refs') refObjects.add(hook.memoizedState as object);
  }
}

/** `useState` is a reducer that returns its action. The name survives in development builds only. */
function isUseState({ queue }: Hook): boolean {
  const reducer = String(queue?.lastRenderedReducer).replace(/\s/g, '');
  return /^function[\w$]*\(([\w$]+),([\w$]+)\)\{return(["'`]function["'`]===?typeof\2|typeof\2===?["'`]function["'`])\?\2\(\1\):\2;?\}$/.test(
    reducer,
  );
}

/** Throws if React could not be made to render a write to this hook. */
export function checkHook(fiber: Fiber, hook: Hook): void {
  if (!isUseState(hook)) renderTrigger(fiber);
}

export function setHook(fiber: Fiber, hook: Hook, value: unknown): void {
  const { queue } = hook;
  const isChangedInPlace = isObject(value) && value === hook.memoizedState;
  if (queue?.dispatch && isUseState(hook) && !isChangedInPlace) {
    queue.dispatch(() => value);
    return;
  }
  // No action is known that makes React render this value, so it goes straight into the hook.
  const render = renderTrigger(fiber);
  overwritten.set(hook, hook.memoizedState);
  hook.memoizedState = hook.baseState = value;
  if (queue) queue.lastRenderedState = value;
  fiber.memoizedProps = { ...fiber.memoizedProps };
  render();
}

export function setClassState(fiber: Fiber, edits: Edit[]): void {
  const instance = fiber.stateNode as ClassInstance;
  const state = withEdits(instance.state, edits) as Bag;
  // setState merges, so a key can only be removed from the object that it merges into.
  for (const { path, value } of edits) {
    if (value === ABSENT && path.length === 1) Reflect.deleteProperty(instance.state as Bag, path[0] ?? '');
  }
  instance.setState(state);
}

export function setProps(fiber: Fiber, edits: Edit[]): void {
  // A memo's own fiber would find the props unchanged, but it is not rendered: only its child is scheduled.
  const render = renderTrigger(fiber);
  fiber.pendingProps = withEdits(fiber.memoizedProps, edits);
  if (fiber.alternate) fiber.alternate.pendingProps = fiber.pendingProps;
  render();
}

/** A way to make one fiber render. Production builds offer none, so there it goes through the fiber's state. */
export function renderTrigger(fiber: Fiber): () => void {
  const renderer = rendererOf(fiber);
  if (renderer?.scheduleUpdate) return () => renderer.scheduleUpdate?.(fiber);
  if (fiber.tag === Tag.Class) return () => (fiber.stateNode as ClassInstance).forceUpdate();

  const queue = isComponent(fiber) ? hooksOf(fiber).find(isUseState)?.queue : undefined;
  const dispatch: Callable | undefined = queue?.dispatch;
  if (queue && dispatch) {
    return () => {
      // React drops an update that leaves the last state as it is, so that must look different.
      queue.lastRenderedState = {};
      dispatch((state: unknown) => state);
    };
  }
  throw new PageError(
    'UNSUPPORTED',
    'React offers no way to render this by itself: the build is a production one, or React loaded before the client.',
    'Write the state or store that the value comes from, or use a development build with the client loaded first.',
  );
}
