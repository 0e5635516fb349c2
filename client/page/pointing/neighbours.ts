import type { Rect } from '../../protocol.ts';
import { boundsOf } from '../overlay.ts';
import { childrenOf, isIgnored, isShown, parentOf } from '../tree.ts';

const CONTROLS = 'a, button, input, select, textarea, img, svg, canvas, video, iframe';

const elementsUnder = (parent: Element): Element[] =>
  childrenOf(parent).filter((node): node is Element => node instanceof Element && !isIgnored(node));

function isDrawn(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && isShown(element);
}

/** The controls, pictures and holders of text under an element, in reading order. */
function stopsUnder(parent: Element): Element[] {
  return elementsUnder(parent).flatMap((element) => {
    if (element.matches(CONTROLS)) return isDrawn(element) ? [element] : [];
    const hasText = childrenOf(element).some((node) => node instanceof Text && node.data.trim());
    return [...(hasText && isDrawn(element) ? [element] : []), ...stopsUnder(element)];
  });
}

/** The element to which a key moves the picker. Undefined for a key that does not move it. */
export function neighbourOf(
  current: Element | undefined,
  { key, shiftKey }: KeyboardEvent,
): Element | undefined {
  if (key === 'ArrowUp' && current) return current === document.body ? current : parentOf(current);
  if (key === 'ArrowDown' && current) return elementsUnder(current).find(isShown) ?? current;
  if (key !== 'Tab' && !key.startsWith('Arrow')) return undefined;

  const isBack = key === 'ArrowLeft' || (key === 'Tab' && shiftKey);
  const stops = isBack ? stopsUnder(document.body).reverse() : stopsUnder(document.body);
  const side = isBack ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (!current) return stops.find((stop) => stop.getBoundingClientRect().top >= 0) ?? stops[0];
  const next = stops.includes(current)
    ? stops[stops.indexOf(current) + 1]
    : stops.find((stop) => current.compareDocumentPosition(stop) & side);
  return next ?? stops[0];
}

/** The outermost elements that lie wholly in a region. */
export function elementsWithin(region: Rect, parent: Element = document.body): Element[] {
  return elementsUnder(parent).flatMap((element) => {
    const box = boundsOf([element]);
    if (!box) return [];
    const isInside =
      box.x >= region.x &&
      box.y >= region.y &&
      box.right <= region.x + region.width &&
      box.bottom <= region.y + region.height;
    return isInside && isDrawn(element) ? [element] : elementsWithin(region, element);
  });
}

/** The app's topmost element at a point of the viewport. */
export function elementAt(x: number, y: number): Element {
  return document.elementsFromPoint(x, y).find((element) => !isIgnored(element)) ?? document.body;
}
