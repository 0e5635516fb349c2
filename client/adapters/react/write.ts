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

/**
 * The value of each hook before it was overwritten in place, so that the next commit can report the
 * change.
 */
export const overwritten = new WeakMap<Hook, unknown>();

export function isSettable(hook: Hook): boolean {
  return hook.queue?.lastRenderedReducer != null && hook.queue.dispatch != null;
}

/**
 * Registers the ref objects that a fiber may have received from its ancestors, so that a write does
 * not copy them.
 */
export function noteRefs(from: Fiber): void {
  for (let fiber: Fiber | null = from; fiber; fiber = fiber.return) {
    for (const hook of isComponent(fiber) ? hooksOf(fiber) : [])
      if (sectionByShape(hook) === 'refs') refObjects.add(hook.memoizedState as object);
  }
}

/**
 * Recognizes `useState` by the source of React's `basicStateReducer`, whose name production builds
 * minify.
 */
export function isUseState({ queue }: Hook): boolean {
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
  // Dispatching cannot set this value, so it is written directly into the hook and a render is
  // forced.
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
  // Only the child of a `Memo` fiber is scheduled, so the memo's props comparison cannot skip this
  // render.
  const render = renderTrigger(fiber);
  fiber.pendingProps = withEdits(fiber.memoizedProps, edits);
  if (fiber.alternate) fiber.alternate.pendingProps = fiber.pendingProps;
  render();
}

/**
 * Returns a function that renders one fiber. Production builds lack `scheduleUpdate`, so there it
 * updates the fiber's state.
 */
export function renderTrigger(fiber: Fiber): () => void {
  const renderer = rendererOf(fiber);
  if (renderer?.scheduleUpdate) return () => renderer.scheduleUpdate?.(fiber);
  if (fiber.tag === Tag.Class) return () => (fiber.stateNode as ClassInstance).forceUpdate();

  const queue = isComponent(fiber) ? hooksOf(fiber).find(isUseState)?.queue : undefined;
  const dispatch: Callable | undefined = queue?.dispatch;
  if (queue && dispatch) {
    return () => {
      // React drops an update whose result equals `lastRenderedState`, so that is replaced first.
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
