import { isIgnored } from '../tree.ts';
import { TOLERANCE } from './boxes.ts';
import { causeOn, styleOf } from './causes.ts';
import type { Problem } from './types.ts';

const MAX_TEXT_HOLDERS = 30;

/** The element and those inside it that hold text of their own. */
export function textHoldersIn(element: Element): Element[] {
  const holders = new Set<Element>(element.matches('input, textarea, select') ? [element] : []);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (holders.size < MAX_TEXT_HOLDERS && walker.nextNode()) {
    const { parentElement, nodeValue } = walker.currentNode;
    if (!parentElement || !nodeValue?.trim() || isIgnored(parentElement)) continue;
    // Text for screen readers is kept in a box of one pixel.
    const { width, height } = parentElement.getBoundingClientRect();
    const isDrawn = parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (isDrawn && width > 1 && height > 1) holders.add(parentElement);
  }
  return [...holders];
}

export function truncationProblems(element: Element): Problem[] {
  const texts = textHoldersIn(element);
  for (const holder of texts.length > 0 ? new Set([element, ...texts]) : []) {
    if (holder.matches('html, body, input, textarea, select')) continue;
    const excess = {
      x: holder.scrollWidth - holder.clientWidth,
      y: holder.scrollHeight - holder.clientHeight,
    };
    for (const axis of ['x', 'y'] as const) {
      if (excess[axis] <= TOLERANCE || !/hidden|clip/.test(styleOf(holder, `overflow-${axis}`))) continue;
      const hasEllipsis = axis === 'x' && styleOf(holder, 'text-overflow') === 'ellipsis';
      const isClamped = axis === 'y' && styleOf(holder, '-webkit-line-clamp') !== 'none';
      const property = hasEllipsis ? 'text-overflow' : isClamped ? '-webkit-line-clamp' : `overflow-${axis}`;
      const what = texts.includes(holder) ? 'Text' : 'Its content';
      const amount = `${excess[axis]} px too ${axis === 'x' ? 'wide' : 'tall'}`;
      return [[`${what} is truncated (${amount}) by `, causeOn(holder, property, element), '.']];
    }
  }
  return [];
}
