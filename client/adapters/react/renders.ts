import type { Cause, Component, Render, StateChanges } from '../../core/adapter.ts';
import type { Bag } from '../../values/kinds.ts';
import { ABSENT } from '../../values/paths.ts';
import { componentOfPast } from './component.ts';
import {
  type ContextUse,
  contextsFrom,
  type Fiber,
  type FiberRoot,
  hasRendered,
  type Hook,
  isComponent,
  Tag,
  walk,
} from './fiber.ts';
import { isAppHook, mayBeAppCode } from './own-code.ts';
import { stateOf } from './stores/jotai.ts';
import { isSettable, overwritten } from './write.ts';

export interface CommitVisitor {
  report?: (render: Render) => void;
  /** Called with the top fiber of each newly mounted subtree. */
  mounted(top: Fiber): void;
}

/** Compares the committed tree with the previous one, and skips the subtrees that React skipped. */
export function visitCommit({ current }: FiberRoot, visitor: CommitVisitor): void {
  const { report } = visitor;
  const reportAll = (top: Fiber, phase: Render['phase']): void => {
    if (report) walk(top, (fiber) => (isComponent(fiber) ? report(new Move(fiber, phase)) : true));
  };

  walk(current, (fiber) => {
    const previous = fiber.alternate;
    if (!previous) {
      visitor.mounted(fiber);
      reportAll(fiber, 'mount');
      return false;
    }
    if (report && hasRendered(fiber) && isComponent(fiber)) report(new Update(fiber, previous));
    if (fiber.deletions) for (const deleted of fiber.deletions) reportAll(deleted, 'unmount');
    return fiber.child !== previous.child;
  });
}

/** A mount or an unmount. */
class Move implements Render {
  readonly phase: Render['phase'];
  readonly #fiber: Fiber;
  readonly #alternate: Fiber | null;

  constructor(fiber: Fiber, phase: Render['phase']) {
    this.phase = phase;
    this.#fiber = fiber;
    this.#alternate = fiber.alternate;
  }

  get component(): Component {
    return componentOfPast(this.#fiber, this.#alternate);
  }

  get causes(): Cause[] {
    return [];
  }
}

/**
 * A fiber's inputs in one render. React reuses the fiber but replaces these objects, so they are
 * safe to keep.
 */
interface Inputs {
  props: unknown;
  state: unknown;
  contexts?: ContextUse | null;
}

const inputsOf = ({ memoizedProps, memoizedState, dependencies }: Fiber): Inputs => ({
  props: memoizedProps,
  state: memoizedState,
  contexts: dependencies?.firstContext,
});

/** Most renders are never asked about, so this only keeps what is needed to explain one later. */
class Update implements Render {
  readonly phase = 'update';
  readonly #fiber: Fiber;
  readonly #previous: Fiber;
  readonly #before: Inputs;
  readonly #after: Inputs;
  #causes?: Cause[];

  constructor(fiber: Fiber, previous: Fiber) {
    this.#fiber = fiber;
    this.#previous = previous;
    this.#before = inputsOf(previous);
    this.#after = inputsOf(fiber);
  }

  get component(): Component {
    return componentOfPast(this.#fiber, this.#previous);
  }

  get otherwise(): string {
    return this.#before.props === this.#after.props ? 'forced update' : 'parent rendered';
  }

  get causes(): Cause[] {
    const [before, after] = [this.#before, this.#after];
    return (this.#causes ??= [
      ...changedKeys('props', before.props, after.props),
      ...(this.#fiber.tag === Tag.Class
        ? changedKeys('state', before.state, after.state)
        : (changedHooks(before.state, after.state) ?? [])),
      ...changedContexts(before.contexts, after.contexts),
    ]);
  }

  stateChanges(): StateChanges | undefined {
    const fiber = this.#fiber;
    const [before, after] = [this.#before.state, this.#after.state];
    if (before === after) return undefined;
    if (fiber.tag === Tag.Class) {
      return mayBeAppCode(fiber)
        ? { own: changedKeys('state', before, after) }
        : { own: [], library: fiber.stateNode as object };
    }
    const changed = changedHooks(before, after);
    if (!changed) return undefined;
    const own = changed.filter(({ key, hook }) => isAppHook(fiber, key, isSettable(hook)));
    return { own, library: own.length < changed.length ? firstQueueIn(after as Hook) : undefined };
  }
}

/**
 * Returns a hook's queue as the component's identity: it lasts across renders, while the two fibers
 * alternate.
 */
function firstQueueIn(first: Hook): object | undefined {
  let hook: Hook | null = first;
  while (hook && !hook.queue?.dispatch) hook = hook.next;
  return hook?.queue ?? first.queue ?? first;
}

function changedKeys(section: Cause['section'], before: unknown, after: unknown): Cause[] {
  if (before === after) return [];
  const [older = {}, newer = {}] = [before, after].map((bag) => (bag ?? {}) as Bag);
  const causes: Cause[] = [];
  for (const key in { ...older, ...newer }) {
    const [was, is] = [key in older ? older[key] : ABSENT, key in newer ? newer[key] : ABSENT];
    if (!Object.is(was, is)) causes.push({ section, key, before: was, after: is });
  }
  return causes;
}

type HookCause = Cause & { key: number; hook: Hook };

function changedHooks(before: unknown, after: unknown): HookCause[] | undefined {
  let causes: HookCause[] | undefined;
  let older = before as Hook | null;
  let hook = after as Hook | null;
  for (let key = 0; hook && older; key++, hook = hook.next, older = older.next) {
    if (!hook.queue || (older.memoizedState === hook.memoizedState && !overwritten.has(older))) continue;
    const [was, is] = [renderedState(older), renderedState(hook)];
    if (!Object.is(was, is)) (causes ??= []).push({ section: 'state', key, hook, before: was, after: is });
  }
  return causes;
}

function renderedState(hook: Hook): unknown {
  return overwritten.has(hook) ? overwritten.get(hook) : stateOf(hook);
}

function changedContexts(before: Inputs['contexts'], after: Inputs['contexts']): Cause[] {
  if (!before || !after) return [];
  const older = contextsFrom(before);
  return [...contextsFrom(after)]
    .filter(([context, value]) => older.has(context) && !Object.is(older.get(context), value))
    .map(([key, value]) => ({ section: 'context', key, before: older.get(key), after: value }));
}
