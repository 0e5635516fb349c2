// React's internals, as far as they are the same in React 18 and 19.
import type { Callable } from '../../core/adapter.ts';
import { type Bag, functionName, isFunction, isObject } from '../../values/kinds.ts';
import { sourceText } from '../../values/types.ts';

export const Tag = {
  Function: 0,
  Class: 1,
  /** In React 18, a function component until its first render has ended. */
  Indeterminate: 2,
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
  /** Its place among the children that its parent rendered. */
  index: number;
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
  _debugHookTypes?: string[] | null;
  _debugInfo?: object[] | null;
  _debugStack?: Error | null;
  _debugSource?: { fileName: string; lineNumber: number } | null;
}

export interface FiberRoot {
  current: Fiber;
  containerInfo: Node;
}

/** Cached facts about a root's tree, which are valid until its next commit. */
interface Epoch {
  top: Fiber;
  /** The children of those fibers that have many. */
  families: Map<Fiber, Set<Fiber>>;
}

const PERFORMED_WORK = 1;
const MAX_SCANNED_SIBLINGS = 16;

const epochs = new WeakMap<FiberRoot, Epoch>();
const reportingRoots = new WeakSet<FiberRoot>();

const COMPONENT_TAGS = [Tag.Function, Tag.Class, Tag.ForwardRef, Tag.SimpleMemo].reduce<number>(
  (bits, tag) => bits | (1 << tag),
  0,
);

/** A `Memo` fiber does not count, because its child fiber represents the same component. */
export function isComponent({ tag }: Fiber): boolean {
  return tag < 32 && ((COMPONENT_TAGS >> tag) & 1) === 1;
}

export function isDevelopment(fiber: Fiber): boolean {
  return '_debugOwner' in fiber;
}

/** Whether the component's function has returned in the render that this fiber belongs to. */
export function hasRendered({ flags }: Fiber): boolean {
  return (flags & PERFORMED_WORK) !== 0;
}

/** Visits a fiber and all under it, in order. Returning false skips a fiber's children. */
export function walk(top: Fiber, visit: (fiber: Fiber) => unknown): void {
  if (visit(top) === false) return;
  // The walk keeps its own stack, because `return` may point into the alternate tree and recursion
  // could overflow.
  const later: Fiber[] = [];
  let fiber: Fiber | null | undefined = top.child;
  while (fiber) {
    const child: Fiber | null = visit(fiber) === false ? null : fiber.child;
    if (child && fiber.sibling) later.push(fiber.sibling);
    fiber = child ?? fiber.sibling ?? later.pop();
  }
}

/** Returns the nearest descendants of `top` for which `passes` is true. */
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

export function noteCommit(root: FiberRoot): void {
  reportingRoots.add(root);
  epochs.delete(root);
}

export function epochOf(root: FiberRoot): Epoch {
  const known = epochs.get(root);
  if (known?.top === root.current) return known;
  const epoch: Epoch = { top: root.current, families: new Map() };
  epochs.set(root, epoch);
  // If the root does not report its commits, the cache is valid only until the client's code
  // yields.
  if (!reportingRoots.has(root)) void Promise.resolve().then(() => epochs.delete(root));
  return epoch;
}

/** Undefined for a fiber that is unmounted. */
export function rootOf(fiber: Fiber): FiberRoot | undefined {
  let top = fiber;
  while (top.return) top = top.return;
  return top.tag === Tag.Root ? (top.stateNode as FiberRoot) : undefined;
}

/**
 * Returns the current one of the two fibers that React keeps for an instance, or undefined if it is
 * unmounted.
 */
export function currentOf(fiber: Fiber): Fiber | undefined {
  const root = rootOf(fiber);
  if (!root) return undefined;
  const lineage: Fiber[] = [];
  for (let step = fiber; step.return; step = step.return) lineage.push(step);
  return lineage.reduceRight<Fiber | undefined>(
    (parent, step) => parent && currentChild(root, parent, step),
    root.current,
  );
}

function currentChild(root: FiberRoot, parent: Fiber, wanted: Fiber): Fiber | undefined {
  let child = parent.child;
  for (let scanned = 0; child && scanned < MAX_SCANNED_SIBLINGS; scanned++, child = child.sibling) {
    if (child === wanted || child === wanted.alternate) return child;
  }
  if (!child) return undefined;
  // Scanning a long list for each of its rows would take quadratic time.
  const { families } = epochOf(root);
  const family = families.get(parent) ?? new Set();
  if (family.size === 0) for (; child; child = child.sibling) family.add(child);
  families.set(parent, family);
  return [wanted, wanted.alternate].find(
    (candidate): candidate is Fiber => !!candidate && family.has(candidate),
  );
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
  return typeof given === 'string'
    ? given
    : (isFunction(code) && (functionName(code) || nameInNext(code))) || 'Anonymous';
}

export function hooksOf(fiber: Fiber): Hook[] {
  const hooks: Hook[] = [];
  if (fiber.tag === Tag.Class) return hooks;
  for (let hook = fiber.memoizedState as Hook | null; hook; hook = hook.next) hooks.push(hook);
  return hooks;
}

export function contextsOf(fiber: Fiber): Map<Context, unknown> {
  return contextsFrom(fiber.dependencies?.firstContext);
}

export function contextsFrom(first: ContextUse | null | undefined): Map<Context, unknown> {
  const values = new Map<Context, unknown>();
  for (let use = first; use; use = use.next) values.set(use.context, use.memoizedValue);
  return values;
}

/** React 18's provider holds its context; in 19 they are one object. */
export function contextProvidedBy({ type }: Fiber): Context {
  return (isObject(type) && '_context' in type ? type._context : type) as Context;
}

/** Next.js publishes `next/image` as a function with no name. */
function nameInNext(code: unknown): string | undefined {
  return 'next' in globalThis && sourceText(code).includes('.getImgProps)') ? 'Image' : undefined;
}
