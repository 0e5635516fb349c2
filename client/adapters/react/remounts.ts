// Notices when React throws a component away and makes it anew in the same place, which loses its focus and state.
import { sourceOf } from '../../sources/locate.ts';
import type { PageWarning } from '../../tracing/types.ts';
import { brief } from '../../values/fit.ts';
import { usageOf } from './component.ts';
import { codeOf, type Fiber, type FiberRoot, hooksOf, isComponent, nameOf, Tag, walk } from './fiber.ts';
import { mayBeAppCode } from './own-code.ts';
import { commitListeners } from './roots.ts';
import { isSettable } from './write.ts';

const TEXT_FIELD =
  'input:not([type=checkbox], [type=radio], [type=button], [type=submit]), textarea, [contenteditable]';

/** Returns the function that stops it. */
export function followRemounts(warn: (warning: PageWarning) => void): () => void {
  // By the end of a commit, the focus has already left an element that was removed.
  let focused: unknown = document.activeElement;
  const noteFocus = ({ target }: Event): void => void (focused = target);
  const holdsFocus = (top: Fiber): boolean =>
    focused instanceof Element &&
    focused.matches(TEXT_FIELD) &&
    some(top, ({ stateNode }) => stateNode === focused);

  const onCommit = ({ current }: FiberRoot): void =>
    walk(current, (fiber) => {
      for (const [removed, added] of replacementsIn(fiber)) {
        const message = explain(removed, added, holdsFocus);
        if (message) warn({ message, usage: usageOf(added) });
      }
      return fiber.alternate !== null && fiber.child !== fiber.alternate.child;
    });
  addEventListener('focusin', noteFocus, true);
  commitListeners.add(onCommit);
  return () => {
    removeEventListener('focusin', noteFocus, true);
    commitListeners.delete(onCommit);
  };
}

function replacementsIn({ deletions, child: first }: Fiber): [removed: Fiber, added: Fiber][] {
  if (!deletions) return [];
  const removedAt = new Map(deletions.map((removed) => [removed.index, removed]));
  const pairs: [Fiber, Fiber][] = [];
  for (let child = first; child; child = child.sibling) {
    const removed = removedAt.get(child.index);
    if (removed && !child.alternate && removed.tag === child.tag) pairs.push([removed, child]);
  }
  return pairs;
}

/** A new key is the usual way to reset a component on purpose, so it counts only if it interrupts typing. */
function explain(removed: Fiber, added: Fiber, holdsFocus: (top: Fiber) => boolean): string | undefined {
  const name =
    added.tag === Tag.Element ? `<${String(added.type)}>` : isComponent(added) ? nameOf(added) : 'This';
  if (removed.elementType === added.elementType) {
    if (removed.key === added.key || !holdsFocus(removed)) return undefined;
    const [before, after] = [removed, added].map(({ key }) => JSON.stringify(brief(key)));
    return `${name} was mounted anew, because its key changed from ${before} to ${after}. Its field lost the focus.`;
  }
  if (!isComponent(added) || !mayBeAppCode(added) || removed.key !== added.key) return undefined;
  const isRedefined =
    nameOf(removed) === nameOf(added) && sourceOf(codeOf(removed)) === sourceOf(codeOf(added));
  const loss =
    isRedefined && (holdsFocus(removed) ? 'the focus' : hooksOf(removed).some(isSettable) && 'its state');
  return loss
    ? `${name} was mounted anew and lost ${loss}, because a render defined its function again.`
    : undefined;
}

function some(top: Fiber, passes: (fiber: Fiber) => boolean): boolean {
  let isFound = false;
  walk(top, (fiber) => !(isFound ||= passes(fiber)));
  return isFound;
}
