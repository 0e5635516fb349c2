import type { Cause, Render } from '../../core/adapter.ts';
import type { Bag } from '../../values/kinds.ts';
import { ABSENT } from '../../values/paths.ts';
import { componentFor } from './component.ts';
import { contextsOf, type Fiber, type FiberRoot, hooksOf, isComponent, Tag, walk } from './fiber.ts';
import { stateOf } from './stores/jotai.ts';
import { overwritten } from './write.ts';

const PERFORMED_WORK = 1;

/** Compares the tree that was just committed with the one before it, going only where React went. */
export function reportCommit({ current }: FiberRoot, report: (render: Render) => void): void {
  const reportAll = (top: Fiber, phase: Render['phase']): false => {
    walk(top, (fiber) =>
      isComponent(fiber) ? report({ component: componentFor(fiber), phase, causes: [] }) : true,
    );
    return false;
  };

  walk(current, (fiber) => {
    const previous = fiber.alternate;
    if (!previous) return reportAll(fiber, 'mount');
    if (isComponent(fiber) && fiber.flags & PERFORMED_WORK) {
      const otherwise = fiber.memoizedProps === previous.memoizedProps ? 'forced update' : 'parent rendered';
      report({
        component: componentFor(fiber),
        phase: 'update',
        causes: causesOf(previous, fiber),
        otherwise,
      });
    }
    for (const deleted of fiber.deletions ?? []) reportAll(deleted, 'unmount');
    return fiber.child !== previous.child;
  });
}

function causesOf(previous: Fiber, fiber: Fiber): Cause[] {
  const causes: Cause[] = [];
  const compare = (section: Cause['section'], key: unknown, before: unknown, after: unknown): void => {
    if (!Object.is(before, after)) causes.push({ section, key, before, after });
  };
  const compareKeys = (section: Cause['section'], before: unknown, after: unknown): void => {
    if (before === after) return;
    const [older = {}, newer = {}] = [before, after].map((bag) => (bag ?? {}) as Bag);
    for (const key in { ...older, ...newer }) {
      compare(section, key, key in older ? older[key] : ABSENT, key in newer ? newer[key] : ABSENT);
    }
  };

  compareKeys('props', previous.memoizedProps, fiber.memoizedProps);
  if (fiber.tag === Tag.Class) compareKeys('state', previous.memoizedState, fiber.memoizedState);
  const olderHooks = hooksOf(previous);
  hooksOf(fiber).forEach((hook, index) => {
    const older = olderHooks[index];
    if (hook.queue && older)
      compare(
        'state',
        index,
        overwritten.has(older) ? overwritten.get(older) : stateOf(older),
        stateOf(hook),
      );
  });
  if (fiber.dependencies) {
    const older = contextsOf(previous);
    for (const [context, value] of contextsOf(fiber)) {
      if (older.has(context)) compare('context', context, older.get(context), value);
    }
  }
  return causes;
}
