import type { MobxFinder } from '../../../stores/mobx.ts';
import { type Bag, isObject } from '../../../values/kinds.ts';
import { isMobx } from '../../../values/mobx.ts';
import { peek } from '../../../values/peek.ts';
import { unproxied } from '../../../values/proxies.ts';
import { type Fiber, hooksOf, isComponent, Tag } from '../fiber.ts';

/** Passes the finder a provider's value, or a component's props, state and observed values. */
export function findObservables(fiber: Fiber, finder: MobxFinder): void {
  if (fiber.tag === Tag.Provider) finder.consider(fiber.memoizedProps?.value, undefined, 2);
  if (!isComponent(fiber)) return;
  finder.consider(fiber.memoizedProps, undefined, 1);

  const considerKept = (kept: unknown): void => {
    if (!isObject(kept)) return;
    // `observer` keeps its reaction in a ref, or under a symbol of the class's instance.
    const reaction = peek(kept, 'reaction');
    if (isMobx('Reaction', reaction)) finder.considerReadsOf(reaction);
    else finder.consider(kept);
  };
  if (fiber.tag === Tag.Class) {
    const instance = fiber.stateNode as Bag;
    for (const key of Reflect.ownKeys(instance)) considerKept(peek(instance, key));
  }
  for (const { memoizedState, queue } of hooksOf(fiber)) {
    if (queue) finder.consider(memoizedState);
    else if (isObject(memoizedState))
      considerKept(Array.isArray(memoizedState) ? memoizedState[0] : unproxied(memoizedState).current);
  }
}
