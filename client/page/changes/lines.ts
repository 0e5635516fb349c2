import { isIgnored, isInline, parentOf, squash } from '../tree.ts';
import type { View } from './views.ts';

const ON_ONE_LINE = new Set(['td', 'th', 'button', 'label']);
const WITHOUT_TEXT = new Set(['textarea', 'select', 'input', 'path', 'use']);

/** A line of text on the screen. */
export interface Line {
  text: string;
  /** The parent of its first text node. */
  element: Element;
}

/** The same for two texts that differ only in white space, which a removed element can no longer tell. */
export const keyOf = (text: string): string => text.replaceAll(' ', '');

/** The text that can be seen in an element, with a line for each block and for each row of a table. */
export function linesIn(root: Element, view: View, maxLines = Infinity): Line[] {
  const lines: Line[] = [];
  let text = '';
  let start: Element | undefined;
  const endLine = (): void => {
    if (start) lines.push({ text: squash(text), element: start });
    [text, start] = ['', undefined];
  };
  const visit = (element: Element, isInRow: boolean): void => {
    const name = element.localName;
    if (WITHOUT_TEXT.has(name) || isIgnored(element) || (element !== root && !view.isSeen(element))) return;
    const inline = isInline(element);
    const breaksLine = !inline && !isInRow && !ON_ONE_LINE.has(name);
    const gap = !inline || (start && standsApart(element)) ? ' ' : '';
    if (breaksLine) endLine();
    else text += gap;
    const isRow = isInRow || name === 'tr' || element.role === 'row';
    for (const child of view.childrenOf(element)) {
      if (lines.length >= maxLines) return;
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, isRow);
      else if (child.nodeType === Node.TEXT_NODE) {
        const data = view.dataOf(child as Text);
        text += data;
        if (!start && data.trim()) start = element;
      }
    }
    if (breaksLine) endLine();
    else text += gap;
  };
  visit(root, false);
  endLine();
  return lines;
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
