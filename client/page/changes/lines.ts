import { isInline, type Line, type LineRules, parentOf, readLines, squash } from '../tree.ts';
import type { View } from './views.ts';

export type { Line };

/** The same for two texts that differ only in white space, which a removed element can no longer tell. */
export const keyOf = (text: string): string => text.replaceAll(' ', '');

/** The text that can be seen in an element, with a line for each block and for each row of a table. */
export function linesIn(root: Element, view: View, maxLines?: number): Line[] {
  const rules: LineRules = {
    childrenOf: (node) => view.childrenOf(node),
    dataOf: (text) => view.dataOf(text),
    isRead: (element) => element === root || view.isSeen(element),
    isRow: (element) => element.localName === 'tr' || element.role === 'row',
    standsApart,
  };
  return readLines(root, rules, maxLines);
}

export const textIn = (root: Element, view: View, maxLines?: number): string =>
  linesIn(root, view, maxLines)
    .map(({ text }) => text)
    .join(' ');

/** An element's own text with that of its inline children. */
export function phraseIn(holder: Element, view: View): string {
  const read = (node: Node): string => {
    if (node.nodeType === Node.TEXT_NODE) return view.dataOf(node as Text);
    if (!(node instanceof Element)) return '';
    const isPart = node === holder || (isInline(node) && view.isSeen(node));
    return isPart ? view.childrenOf(node).map(read).join('') : ' ';
  };
  return squash(read(holder));
}

/** Spans in a flex row have no white space between them, and are still separate words. */
function standsApart(element: Element): boolean {
  if (!element.isConnected) return element.previousSibling instanceof Element;
  return getComputedStyle(element).display !== 'inline';
}

/** Text for screen readers is in a box of one pixel. Of a removed element, the view knows the old parent. */
export function isClipped(element: Element, view: Pick<View, 'parentOf'> = { parentOf }): boolean {
  const parent = view.parentOf(element);
  if (!element.isConnected) {
    return element.matches('.sr-only, .visually-hidden') || (parent !== undefined && isClipped(parent, view));
  }
  return [element, parent].some((box) => {
    const { offsetWidth, offsetHeight } = (box ?? {}) as Partial<HTMLElement>;
    return offsetWidth === 1 && offsetHeight === 1;
  });
}
