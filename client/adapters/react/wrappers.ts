import { sourceOf } from '../../sources/locate.ts';
import {
  closest,
  codeOf,
  epochOf,
  type Fiber,
  hooksOf,
  isComponent,
  nameOf,
  nearest,
  rootOf,
  Tag,
} from './fiber.ts';
import { usesAppRouter } from './next-js.ts';
import { canTellAppCode, isAppCode } from './own-code.ts';
import { isAppServerInfo, isServerInfo } from './server-info.ts';

const PLUMBING = /(Provider|Router|Boundary|Context)$|^(Routes?|DataRoutes|RenderedRoute|Outlet|Insertion)$/;

const PASSES_PROPS_ON = /\.\.\.(?:props|rest)\b/;
const FIRST_WORD = /^[A-Z][a-z]+/;

const verdictsByEpoch = new WeakMap<object, Map<Fiber, boolean>>();

/**
 * Whether to fold a component out of the tree. The app's own components are always shown. A
 * library's is shown if the app placed it and it draws something, like a button and unlike a
 * provider.
 */
export function isWrapper(fiber: Fiber): boolean {
  if (isAppCode(fiber)) return false;
  const root = rootOf(fiber);
  if (!root) return judge(fiber);
  // Verdicts are cached, because each row of a list asks about its parent, and judging the parent
  // reads every row.
  const epoch = epochOf(root);
  const verdicts = verdictsByEpoch.get(epoch) ?? new Map<Fiber, boolean>();
  const verdict = verdicts.get(fiber) ?? judge(fiber);
  verdictsByEpoch.set(epoch, verdicts.set(fiber, verdict));
  return verdict;
}

function judge(fiber: Fiber): boolean {
  if (!canTellAppCode(fiber)) return onlyPassesThrough(fiber);
  // Next.js makes the elements of its routers on the server, outside any component.
  if ((fiber._debugOwner || usesAppRouter()) && !isPlacedByApp(fiber)) return true;
  const below = nearest(fiber, (next) => isAppCode(next) || isPlacedByApp(next) || isElement(next));
  return !below.some((next) => isElement(next) && !isPlacedByApp(next));
}

function isPlacedByApp({ _debugOwner }: Fiber): boolean {
  // A library's server component, such as Next.js's `Link`, may only hand its props to a client component.
  return isServerInfo(_debugOwner)
    ? [_debugOwner, _debugOwner.owner].some(isAppServerInfo)
    : isAppCode(_debugOwner);
}

/**
 * Whether the app wraps this library component in its own, such as Radix's `DialogTitle` inside the
 * app's `DialogTitle`. A tree would otherwise show both.
 */
export function isDressed(fiber: Fiber): boolean {
  const owner = fiber._debugOwner;
  if (!owner || !isAppCode(owner) || !PASSES_PROPS_ON.test(sourceOf(codeOf(owner)))) return false;
  const children = fiber.memoizedProps?.children;
  const hasOwnersChildren = children != null && children === owner.memoizedProps?.children;
  return hasOwnersChildren || FIRST_WORD.exec(nameOf(fiber))?.[0] === FIRST_WORD.exec(nameOf(owner))?.[0];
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
