import { closest, type Fiber, hooksOf, isComponent, nameOf, nearest, Tag } from './fiber.ts';
import { canTellAppCode, isAppCode } from './own-code.ts';

const PLUMBING = /(Provider|Router|Boundary|Context)$|^(Routes?|DataRoutes|RenderedRoute|Outlet|Insertion)$/;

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
