import type { Callable } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { captureStack, type Frame, framesOf } from '../../sources/stack.ts';
import type { Bag } from '../../values/kinds.ts';
import { codeOf, type Context, contextsOf, type Fiber, type Hook, hooksOf } from './fiber.ts';
import { rendererOf } from './roots.ts';

export interface HookCall {
  /** Such as `useState`. */
  primitive: string;
  /** Its place in the fiber's list. A context has none. */
  index?: number;
  context?: Context;
  /** From the call in the component itself down through custom hooks. */
  frames: Frame[];
}

/** How many places in the list a hook takes, where that is not one. */
const SLOTS: Record<string, number> = {
  useSyncExternalStore: 2,
  useTransition: 2,
  useActionState: 3,
  useFormState: 3,
  useContext: 0,
  readContext: 0,
  use: 0,
  useDebugValue: 0,
  useMemoCache: 0,
  useHostTransitionStatus: 0,
};
const CONSOLE_METHODS = ['log', 'info', 'warn', 'error', 'debug'] as const;
const ignore = (): void => undefined;

/** Finds where each hook is called. */
export function traceHooks(fiber: Fiber): HookCall[] {
  return rerun(fiber).calls;
}

/** What the component would return if one hook held another value. Undefined if that cannot be told. */
export function renderWith(fiber: Fiber, hook: Hook, value: unknown): unknown {
  return rerun(fiber, { hook, value }).output;
}

/**
 * Runs the component once more, the way React DevTools does: against hooks that only hand back their values.
 * No effect runs and nothing is rendered.
 */
function rerun(
  fiber: Fiber,
  trial?: { hook: Hook; value: unknown },
): { calls: HookCall[]; output?: unknown } {
  const holder = rendererOf(fiber)?.currentDispatcherRef;
  if (!holder) return { calls: [] };
  const hooks = hooksOf(fiber);
  const contexts = contextsOf(fiber);
  const calls: (Omit<HookCall, 'frames'> & { error: Error })[] = [];
  let next = 0;

  const hookNamed = (primitive: string) => (first: unknown, dependencies?: unknown[]) => {
    const slots = SLOTS[primitive] ?? 1;
    const context = contexts.has(first as Context) ? (first as Context) : undefined;
    const index = slots > 0 ? next : undefined;
    next += slots;
    calls.push({ primitive, index, context, error: captureStack() });
    if (context) return contexts.get(context);
    const hook = hooks[index ?? -1];
    const stored = trial && hook === trial.hook ? trial.value : hook?.memoizedState;
    if (trial && primitive === 'useMemo' && isStale(stored, dependencies)) return (first as Callable)();
    return replay(primitive, stored, first);
  };
  const dispatcher = new Proxy({}, { get: (_, primitive: string) => hookNamed(primitive) });

  const key = 'H' in holder ? 'H' : 'current';
  const original = {
    dispatcher: holder[key],
    console: CONSOLE_METHODS.map((name) => Reflect.get(console, name)),
  };
  holder[key] = dispatcher;
  for (const name of CONSOLE_METHODS) console[name] = ignore;
  let depth = 0;
  const output = attempt(() => {
    depth = framesOf(captureStack().stack).length - 1;
    return (codeOf(fiber) as Callable)(fiber.memoizedProps, null);
  });
  holder[key] = original.dispatcher;
  CONSOLE_METHODS.forEach((name, at) => Reflect.set(console, name, original.console[at]));

  // Each stack starts with `captureStack` and the stand-in, and ends with the frames that led here.
  const traced = calls.map(({ error, ...call }) => ({
    ...call,
    frames: framesOf(error.stack).slice(2, -depth).reverse(),
  }));
  return { calls: traced, output };
}

function isStale(memo: unknown, dependencies?: unknown[]): boolean {
  const [, known] = memo as [unknown, unknown[] | null];
  return !dependencies?.every((dependency, at) => Object.is(dependency, known?.[at]));
}

function replay(primitive: string, stored: unknown, first: unknown): unknown {
  switch (primitive) {
    case 'useState':
    case 'useReducer':
    case 'useOptimistic':
    case 'useActionState':
    case 'useFormState':
      return [stored, ignore, false];
    case 'useTransition':
      return [false, ignore];
    case 'useMemo':
    case 'useCallback':
      return (stored as unknown[])[0];
    case 'useRef':
      // A copy, since a component may count its renders in one.
      return { ...(stored as Bag) };
    case 'useMemoCache':
      return Array<symbol>(first as number).fill(Symbol.for('react.memo_cache_sentinel'));
    case 'use':
    case 'useContext':
      return (first as Bag).value ?? (first as Bag)._currentValue;
    case 'useHostTransitionStatus':
      return { pending: false };
    case 'useEffectEvent':
      return first;
    default:
      return stored;
  }
}
