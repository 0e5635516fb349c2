import { MutationWatch } from '../../tracing/mutations.ts';
import type { RecordWrite } from '../../tracing/types.ts';
import { isObject } from '../../values/kinds.ts';
import { componentFor, type ReactComponent } from './component.ts';
import { hooksOf, isComponent, walk } from './fiber.ts';
import { isAppHook } from './own-code.ts';
import { reactRoots } from './roots.ts';
import { isSettable } from './write.ts';

type Owner = [component: () => ReactComponent, hookIndex: number];

/** Watches the state of the app's own hooks. The result records what has been changed in place since. */
export function watchStateMutations(record: RecordWrite): () => void {
  const states: [Owner, unknown][] = [];
  for (const { current } of reactRoots()) {
    walk(current, (fiber) => {
      for (const [index, hook] of (isComponent(fiber) ? hooksOf(fiber) : []).entries()) {
        if (isSettable(hook) && isObject(hook.memoizedState) && isAppHook(fiber, index, true))
          states.push([[() => componentFor(fiber), index], hook.memoizedState]);
      }
    });
  }
  const watch = new MutationWatch(states);
  return () => {
    for (const mutation of watch.mutations()) {
      record(async () => {
        const [find, key] = mutation.owner;
        const component = find();
        await component.learnNames().catch(() => undefined);
        return mutation.describe(component.name, [
          'state',
          component.nameOf({ section: 'state', key }) ?? String(key),
        ]);
      });
    }
  };
}
