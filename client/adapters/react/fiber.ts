// React's internals, as far as they are the same in React 18 and 19.
import type { Callable } from '../../core/adapter.ts';
import { type Bag, functionName, isFunction, isObject } from '../../values/kinds.ts';

export const Tag = {
  Function: 0,
  Class: 1,
  Root: 3,
  Element: 5,
  Provider: 10,
  ForwardRef: 11,
  Memo: 14,
  SimpleMemo: 15,
  Offscreen: 22,
} as const;

export interface Hook {
  memoizedState: unknown;
  baseState: unknown;
  queue: { dispatch?: Callable; lastRenderedReducer?: Callable; lastRenderedState?: unknown } | null;
  next: Hook | null;
}

export interface Context {
  displayName?: string;
  _currentValue: unknown;
}

export interface ContextUse {
  context: Context;
  memoizedValue: unknown;
  next: ContextUse | null;
}

export interface Fiber {
  tag: number;
  key: string | null;
  type: unknown;
  elementType: unknown;
  stateNode: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  flags: number;
  deletions: Fiber[] | null;
  pendingProps: unknown;
  memoizedProps: Bag | null;
  memoizedState: unknown;
  dependencies: { firstContext: ContextUse | null } | null;
  /** These exist in development builds only. */
  _debugOwner?: Fiber | null;
  _debugStack?: Error | null;
  _debugSource?: { fileName: string; lineNumber: number } | null;
}

export interface FiberRoot {
  current: Fiber;
  containerInfo: Node;
}

const COMPONENT_TAGS = [Tag.Function, Tag.Class, Tag.ForwardRef, Tag.SimpleMemo].reduce<number>(
  (bits, tag) => bits | (1 << tag),
  0,
);

/** A `Memo` fiber is not one: its child is the same component again. */
export function isComponent({ tag }: Fiber): boolean {
  return tag < 32 && ((COMPONENT_TAGS >> tag) & 1) === 1;
}

/** Visits a fiber and all under it, in order. Returning false skips a fiber's children. */
export function walk(top: Fiber, visit: (fiber: Fiber) => unknown): void {
  if (visit(top) === false) return;
  // A stack of our own, since `return` may point into the other tree and an app may be very deep.
  const later: Fiber[] = [];
  let fiber: Fiber | null | undefined = top.child;
  while (fiber) {
    const child: Fiber | null = visit(fiber) === false ? null : fiber.child;
    if (child && fiber.sibling) later.push(fiber.sibling);
    fiber = child ?? fiber.sibling ?? later.pop();
  }
}

/** The nearest fibers under `top` that pass. */
export function nearest(top: Fiber, passes: (fiber: Fiber) => boolean): Fiber[] {
  const found: Fiber[] = [];
  walk(top, (fiber) => {
    if (fiber === top || !passes(fiber)) return true;
    found.push(fiber);
    return false;
  });
  return found;
}

export function closest(from: Fiber | null, passes: (fiber: Fiber) => boolean): Fiber | undefined {
  let fiber = from;
  while (fiber && !passes(fiber)) fiber = fiber.return;
  return fiber ?? undefined;
}

/** React keeps two fibers for each instance and swaps them as it renders. Undefined once it is unmounted. */
export function currentOf(fiber: Fiber): Fiber | undefined {
  const lineage: Fiber[] = [];
  let top = fiber;
  for (; top.return; top = top.return) lineage.push(top);
  if (top.tag !== Tag.Root) return undefined;

  let current: Fiber | null = (top.stateNode as FiberRoot).current;
  for (const step of lineage.reverse()) {
    current = current.child;
    while (current && current !== step && current !== step.alternate) current = current.sibling;
    if (!current) return undefined;
  }
  return current;
}

export function fiberOf(node: Node, prefix = '__reactFiber$'): Fiber | undefined {
  const key = Object.keys(node).find((name) => name.startsWith(prefix));
  return (key && (node as unknown as Record<string, Fiber | null>)[key]) || undefined;
}

export function codeOf({ tag, type }: Fiber): unknown {
  return tag === Tag.ForwardRef ? (type as Bag).render : type;
}

export function nameOf(fiber: Fiber): string {
  const wrapper = fiber.return?.tag === Tag.Memo ? fiber.return.elementType : fiber.elementType;
  const code = codeOf(fiber);
  const given = [wrapper, fiber.type, code].map((type) => (type as Bag | null)?.displayName).find(Boolean);
  return typeof given === 'string' ? given : (isFunction(code) && functionName(code)) || 'Anonymous';
}

export function hooksOf(fiber: Fiber): Hook[] {
  const hooks: Hook[] = [];
  if (fiber.tag === Tag.Class) return hooks;
  for (let hook = fiber.memoizedState as Hook | null; hook; hook = hook.next) hooks.push(hook);
  return hooks;
}

export function contextsOf(fiber: Fiber): Map<Context, unknown> {
  const values = new Map<Context, unknown>();
  for (let use = fiber.dependencies?.firstContext; use; use = use.next)
    values.set(use.context, use.memoizedValue);
  return values;
}

/** React 18's provider holds its context; in 19 they are one object. */
export function contextProvidedBy({ type }: Fiber): Context {
  return (isObject(type) && '_context' in type ? type._context : type) as Context;
}
