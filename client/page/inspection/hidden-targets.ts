import { nameOf, roleOf } from '../aria.ts';
import { hooks } from '../hooks.ts';
import { matchOf, search } from '../targets.ts';
import { shorten, squash } from '../tree.ts';
import type { Matches, Target } from '../types.ts';

const fold = (text: string): string => squash(text).toLowerCase();

/** The elements that a target would match if they were shown. A whole name or text wins over a part of one. */
export function findHidden(target: Target, limit: number): Matches {
  const { name, text } = target;
  let elements = search(target).unseen;
  let exact = true;
  const narrow = (wanted: string, read: (element: Element) => string): void => {
    const holders = elements.filter((element) => fold(read(element)).includes(fold(wanted)));
    const whole = holders.filter((element) => fold(read(element)) === fold(wanted));
    exact &&= whole.length > 0;
    elements = whole.length > 0 ? whole : holders;
  };
  if (name !== undefined) narrow(name, hiddenName);
  if (text !== undefined) narrow(text, (element) => element.textContent || hiddenName(element));
  return {
    total: elements.length,
    elements: elements
      .slice(0, limit)
      .map((element) => ({ ...matchOf(element), name: shorten(hiddenName(element), 200) })),
    exact,
    hidden: 0,
  };
}

/** The usual algorithm gives a hidden element no name. */
function hiddenName(element: Element): string {
  const computed = hooks.accessibility?.computeAccessibleName(element, { hidden: true });
  return squash(computed || nameOf(element, roleOf(element)));
}
