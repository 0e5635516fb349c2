// The page as it is now, and as it was before the action, behind one interface.
import { childrenOf, isIgnored, isShown, parentOf } from '../tree.ts';
import { fadesOut, type Running, runningAnimations } from './animations.ts';
import type { MutationLog } from './mutation-log.ts';
import { shadowRootOf } from './shadow-roots.ts';
import { SEEN, type Survey, survey } from './survey.ts';

const HIDING_STYLE = /(?:^|;) ?(?:display: ?none|visibility: ?hidden)/;

export interface View {
  childrenOf(node: Node): Node[];
  parentOf(node: Node): Element | undefined;
  dataOf(text: Text): string;
  /** Whether a person could see the element, given that they could see its parent. */
  isSeen(element: Element): boolean;
}

const containerOf = (node: Node): Node => (node instanceof Element && shadowRootOf(node)) || node;

/** An element that is fading in or out counts as it will be when the fade has ended. */
export function presentView(animations: Running[]): View {
  const fades = new Map<Element, boolean>();
  for (const running of animations) {
    const isFade = 'opacity' in running.end || 'visibility' in running.end;
    const { pseudoElement } = running.animation.effect as KeyframeEffect;
    if (isFade && !running.isEndless && !pseudoElement) fades.set(running.target, !fadesOut(running));
  }
  const isFadingIn = (element: Element | undefined): boolean => {
    if (!element || fades.has(element)) return element !== undefined && fades.get(element) === true;
    return getComputedStyle(element).opacity !== '0' && isFadingIn(parentOf(element));
  };
  return {
    childrenOf: (node) => childrenOf(containerOf(node)),
    parentOf,
    dataOf: (text) => text.data,
    isSeen(element) {
      if (fades.get(element) === false) return false;
      if (element.checkVisibility(SEEN)) return true;
      if (!element.checkVisibility()) return isShown(element);
      return fades.size > 0 && isFadingIn(element);
    },
  };
}

/** An element that is still fading has been reported as it will end, and must not be reported again. */
export function surveyAfterFades(near: Element | undefined): Survey {
  const surveyed = survey(near);
  const animations = runningAnimations(surveyed.roots);
  const present = presentView(animations);
  for (const { target } of animations) {
    if (surveyed.seen.has(target)) surveyed.seen.set(target, present.isSeen(target));
  }
  return surveyed;
}

export function pastView(log: MutationLog, { seen }: Survey): View {
  const oldParents = new Map<Node, Element | undefined>();
  for (const [parent, children] of log.oldChildren) {
    const element =
      parent instanceof ShadowRoot ? parent.host : (parent as Partial<Element>).tagName && parent;
    for (const child of children) if (child.parentNode !== parent) oldParents.set(child, element as Element);
  }
  const oldAttribute = (element: Element, name: string): string | null => {
    const old = log.oldAttributes.get(element)?.get(name);
    return old === undefined ? element.getAttribute(name) : old;
  };
  const kindOf = (element: Element): string => `${element.localName} ${oldAttribute(element, 'class') ?? ''}`;
  let seenByKind: Map<string, boolean> | undefined;

  /** The survey leaves out the middle of long lists. There, the old attributes say what was hidden. */
  const guessSeen = (element: Element): boolean => {
    if (isIgnored(element) || oldAttribute(element, 'hidden') !== null) return false;
    if (HIDING_STYLE.test(oldAttribute(element, 'style') ?? '')) return false;
    const changed = log.oldAttributes.get(element);
    if (changed?.has('class')) {
      seenByKind ??= new Map([...seen].map(([surveyed, isSeen]) => [kindOf(surveyed), isSeen]));
      return seenByKind.get(kindOf(element)) ?? isShown(element);
    }
    const isSelfEvident = changed?.has('hidden') === true || changed?.has('style') === true;
    if (isSelfEvident || !element.isConnected || element.checkVisibility(SEEN)) return true;
    return isShown(element) ? !element.checkVisibility() : !isShown(parentOf(element) ?? element);
  };
  return {
    childrenOf: (node) => log.oldChildren.get(containerOf(node)) ?? childrenOf(containerOf(node)),
    parentOf: (node) => oldParents.get(node) ?? parentOf(node),
    dataOf: (text) => log.oldData.get(text) ?? text.data,
    isSeen: (element) => seen.get(element) ?? guessSeen(element),
  };
}
