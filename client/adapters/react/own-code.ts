// Distinguishes the app's own components and hooks from those of libraries. Unknown code counts as
// the app's.
import { sourceOf } from '../../sources/locate.ts';
import { type Frame, framesOf, isLibraryUrl } from '../../sources/stack.ts';
import { codeOf, epochOf, type Fiber, isComponent, isDevelopment, rootOf, walk } from './fiber.ts';
import { type HookCall, hookCallsOf } from './hook-calls.ts';
import { isNextCode } from './next-js.ts';
import { isAppServerInfo } from './server-info.ts';

/**
 * The development transforms of JSX and Fast Refresh leave these marks, which published libraries
 * lack.
 */
const APP_MARKS = /jsxDEV|__source\b|\b_s\d*\(\)/;
/** MobX's `observer` hides the function that it wraps inside one of its own. */
const OBSERVER = /\buseObserver\d*\(/;

const verdicts = new WeakMap<object, boolean>();
const hookVerdicts = new WeakMap<HookCall, boolean>();
const markedRoots = new WeakSet<object>();
const unmarkedEpochs = new WeakSet<object>();
let hasSeenAppCode = false;

export function isAppCode(fiber: Fiber | null | undefined): boolean {
  if (!fiber || !isComponent(fiber)) return false;
  const code = codeOf(fiber) as object;
  let verdict = verdicts.get(code);
  if (verdict === undefined) {
    const source = sourceOf(code);
    verdict =
      (APP_MARKS.test(source) && !isNextCode(source)) || (OBSERVER.test(source) && wrapsAppCode(fiber));
    verdicts.set(code, verdict);
    hasSeenAppCode ||= verdict;
  }
  return verdict;
}

/**
 * Decides by where the fiber's returned JSX was written, or else by the component that rendered it.
 */
function wrapsAppCode(fiber: Fiber): boolean {
  if (!isDevelopment(fiber)) return false;
  const { _debugSource, _debugStack } = fiber.child ?? {};
  const stack = _debugStack?.stack?.includes('UnknownOwner') ? undefined : _debugStack?.stack;
  const place = _debugSource?.fileName ?? framesOf(stack)[1]?.url;
  return place === undefined ? !fiber._debugOwner || isAppCode(fiber._debugOwner) : !isLibraryUrl(place);
}

/**
 * Whether app code can be told from library code here. It cannot in production builds, in apps
 * without JSX, or for an unmounted fiber.
 */
export function canTellAppCode(fiber: Fiber): boolean {
  if (!isDevelopment(fiber)) return false;
  const root = rootOf(fiber);
  if (!root) return false;
  if (markedRoots.has(root)) return true;
  if (unmarkedEpochs.has(epochOf(root))) return false;
  walk(root.current, (visited) => {
    if (isAppCode(visited) || isAppServerInfo(visited._debugOwner)) markedRoots.add(root);
    return !markedRoots.has(root);
  });
  if (!markedRoots.has(root)) unmarkedEpochs.add(epochOf(root));
  return markedRoots.has(root);
}

export function mayBeAppCode(fiber: Fiber): boolean {
  if (isAppCode(fiber)) return true;
  // An unmounted fiber has lost its root, so the page as a whole decides.
  return isDevelopment(fiber) && !rootOf(fiber) ? !hasSeenAppCode : !canTellAppCode(fiber);
}

/** Whether the app's own code called React's hook, in a component or in a custom hook. */
export function isAppHook(fiber: Fiber, index: number, isSettable: boolean): boolean {
  const call = hookCallsOf(fiber)?.byIndex[index];
  let verdict = call && hookVerdicts.get(call);
  if (verdict !== undefined) return verdict;
  const [caller, react]: (Frame | undefined)[] = call?.frames.slice(-2) ?? [];
  // A hook that cannot be set subscribes to a store, whose changes are reported separately.
  if (!call || !caller || !react) return isSettable && mayBeAppCode(fiber);
  // If React is bundled with the app, URLs cannot distinguish libraries from app code.
  verdict = isLibraryUrl(react.url) ? !isLibraryUrl(caller.url) : isSettable && mayBeAppCode(fiber);
  hookVerdicts.set(call, verdict);
  return verdict;
}
