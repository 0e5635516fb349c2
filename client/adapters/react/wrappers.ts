import { sourceOf } from '../../sources/locate.ts';
import { closest, codeOf, type Fiber, hooksOf, isComponent, nameOf, nearest, Tag, walk } from './fiber.ts';

/** Left by the development transforms of JSX and Fast Refresh, which published libraries never went through. */
const APP_MARKS = /jsxDEV|__source\b|\b_s\d*\(\)/;
const PLUMBING = /(Provider|Router|Boundary|Context)$|^(Routes?|DataRoutes|RenderedRoute|Outlet|Insertion)$/;

const verdicts = new WeakMap<object, boolean>();
const markedRoots = new Map<Fiber, boolean>();

export function isAppCode(fiber: Fiber | null | undefined): boolean {
  if (!fiber || !isComponent(fiber)) return false;
  const code = codeOf(fiber) as object;
  const verdict = verdicts.get(code) ?? APP_MARKS.test(sourceOf(code));
  verdicts.set(code, verdict);
  return verdict;
}

/** False in production builds, and for apps written without JSX. */
export function canTellAppCode(fiber: Fiber): boolean {
  const root = closest(fiber, ({ tag }) => tag === Tag.Root) ?? fiber;
  let marked = markedRoots.get(root);
  if (marked === undefined) {
    marked = false;
    walk(root, (visited) => !(marked ||= isAppCode(visited)));
    markedRoots.set(root, marked);
    queueMicrotask(() => markedRoots.delete(root));
  }
  return marked;
}

/**
 * The app's own components are always shown. A library's is shown if the app put it there and it draws
 * something, as a button does and a provider does not.
 */
export function isWrapper(fiber: Fiber): boolean {
  if (isAppCode(fiber)) return false;
  if (!canTellAppCode(fiber)) return onlyPassesThrough(fiber);
  if (fiber._debugOwner && !isAppCode(fiber._debugOwner)) return true;
  const below = nearest(fiber, (next) => isAppCode(next) || isAppCode(next._debugOwner) || isElement(next));
  return !below.some((next) => isElement(next) && !isAppCode(next._debugOwner));
}

function onlyPassesThrough(fiber: Fiber): boolean {
  const below = nearest(fiber, (next) => isComponent(next) || isElement(next));
  if (below.some(isElement)) return false;
  if (PLUMBING.test(nameOf(fiber))) return true;
  const hasState =
    fiber.tag === Tag.Class ? fiber.memoizedState !== null : hooksOf(fiber).some(({ queue }) => queue);
  return below.length === 1 && !hasState && closest(fiber.return, isComponent) !== undefined;
}

export function isElement({ stateNode }: Fiber): boolean {
  return stateNode instanceof Element;
}
