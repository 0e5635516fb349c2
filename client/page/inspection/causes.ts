import { refOf } from '../refs.ts';
import { shorten } from '../tree.ts';
import type { Cause } from './types.ts';

export const styleOf = (element: Element, property: string): string =>
  getComputedStyle(element).getPropertyValue(property);

/** Names an element as a style sheet would, such as `div#cart` or `ul.menu.open`. */
export function selectorLabel(element: Element): string {
  const id = element.getAttribute('id');
  const classes = [...element.classList].slice(0, 2).map((name) => `.${name}`);
  return shorten(element.localName + (id ? `#${id}` : classes.join('')), 60);
}

export const mention = (element: Element): string => `${selectorLabel(element)} [ref=${refOf(element)}]`;

/** `known` is the element that the sentence is about, which need not be named again. */
export function causeOn(element: Element, property: string, known?: Element): Cause {
  return {
    ref: refOf(element),
    property,
    value: shorten(styleOf(element, property), 60),
    label: element === known ? undefined : mention(element),
  };
}
