import { labelOf } from './aria.ts';
import { elementAt, pointOf } from './reach.ts';
import { refOf } from './refs.ts';
import { isFrame, isShown, lineageOf, rootsIn } from './tree.ts';
import type { Point } from './types.ts';

/** Anything smaller than this is a field or a chip, whose overflow is not reported. */
const SMALLEST_PANE_PX = 100;

export interface Scroll {
  x?: number;
  y?: number;
  to?: 'top' | 'bottom';
}

/** A turn of the mouse wheel, with the pointer at a point of the viewport. */
export interface Wheel {
  point: Point;
  by: Point;
}

const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

const isSideways = ({ x, y, to }: Scroll): boolean => !to && !y && Boolean(x);

const roomIn = (box: Element, sideways = false): number =>
  sideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;

const areaOf = (box: Element): number => box.clientWidth * box.clientHeight;

const overflowOf = (box: Element, sideways = false): string =>
  getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY'];

export const isScroller = (box: Element, sideways = false): boolean =>
  roomIn(box, sideways) > 0 && /auto|scroll/.test(overflowOf(box, sideways));

/** Finds the scrolling pane inside an element, because a table or list often only wraps one. */
function paneFilling(element: Element, sideways: boolean): Element | undefined {
  if (element.matches('html, body') || isScroller(element, sideways)) return undefined;
  const lineage = lineageOf(elementAt(middleInView(element)));
  const inside = lineage.slice(0, Math.max(lineage.indexOf(element), 0));
  return inside.findLast((pane) => isScroller(pane, sideways) && areaOf(pane) >= areaOf(element) / 2);
}

/** Picks the element to scroll from. Many apps do not scroll the page, but a pane in its middle. */
function startOf(element: Element | undefined, sideways: boolean): Element | undefined {
  if (element) return paneFilling(element, sideways) ?? element;
  const page = pageScroller();
  return roomIn(page, sideways) > 0 ? page : elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
}

/** Scrolls the element's nearest scrollable ancestor, and describes the new position. */
export function scroll(element: Element | undefined, how: Scroll): string {
  const { x, y, to } = how;
  const sideways = isSideways(how);
  const around = lineageOf(startOf(element, sideways));
  const box = around.find((step) => isScroller(step, sideways)) ?? pageScroller();
  const position = (): number => Math.round(sideways ? box.scrollLeft : box.scrollTop);

  const before = position();
  // A reversed pane, such as a chat's, counts from 0 at its bottom to a negative number at its top.
  if (to) box.scrollTo({ top: to === 'top' ? -box.scrollHeight : box.scrollHeight, behavior: 'instant' });
  else if (x !== undefined || y !== undefined) box.scrollBy({ left: x, top: y, behavior: 'instant' });
  else if (element) {
    const from = pointOf(element);
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const now = pointOf(element);
    if (position() === before && (now.x !== from.x || now.y !== from.y)) return 'Scrolled it into view.';
  }
  return `${position() === before ? 'It did not move, and stands at' : 'Scrolled to'} ${position()} of ${roomIn(box, sideways)} px.`;
}

/**
 * Returns where to send wheel events, if a script and not the browser scrolls the pane around the
 * element.
 */
export function wheelPointOf(element: Element | undefined, how: Scroll): Point | undefined {
  const sideways = isSideways(how);
  const start = startOf(element, sideways);
  if (!start || start === pageScroller()) return undefined;
  const isScripted = (box: Element): boolean =>
    box.localName === 'canvas' ||
    isFrame(box) ||
    (box.clientHeight >= SMALLEST_PANE_PX / 2 &&
      /hidden|clip/.test(overflowOf(box, sideways)) &&
      [...box.children].some((child) => overhangs(child, box, sideways)));
  const pane = lineageOf(start).find((step) => isScroller(step, sideways) || isScripted(step));
  if (pane ? isScroller(pane, sideways) : roomIn(pageScroller(), sideways) > 0) return undefined;
  if (pane) pane.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return middleInView(pane ?? start);
}

/**
 * Returns a function that gives how far the content at a point has since moved, or null if it was
 * replaced.
 */
export function trackContentAt(point: Point): () => number | null {
  // In a gap between rows, the hit is on the pane, which stays where it is.
  const hit = elementAt(point);
  const content = hit?.firstElementChild ?? hit;
  if (!content) return () => 0;
  const [from, text] = [pointOf(content), content.textContent];
  return () => {
    if (!content.isConnected) return null;
    const { x, y } = pointOf(content);
    return Math.round(Math.hypot(x - from.x, y - from.y)) || (content.textContent === text ? 0 : null);
  };
}

/** Returns the wheel movement that would bring a clipped element into view in its pane. */
export function wheelToward(element: Element): Wheel | undefined {
  if (!isShown(element)) return undefined;
  const beyond = (at: number, from: number, to: number): number =>
    at < from || at > to ? at - (from + to) / 2 : 0;
  const offsetFrom = ({ left, right, top, bottom }: DOMRect): Point | undefined => {
    const { x, y } = pointOf(element);
    const by = { x: beyond(x, left, right), y: beyond(y, top, bottom) };
    return (by.x || by.y) && right > left && bottom > top ? by : undefined;
  };
  for (const pane of lineageOf(element).slice(1)) {
    if (pane.matches('html, body') || !/hidden|clip/.test(getComputedStyle(pane).overflow)) continue;
    const by = offsetFrom(pane.getBoundingClientRect());
    if (!by) continue;
    pane.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    return { point: middleInView(pane), by };
  }
  const by = offsetFrom(new DOMRect(0, 0, innerWidth, innerHeight));
  return by && { point: { x: innerWidth / 2, y: innerHeight / 2 }, by };
}

/** Returns a function that restores the current scroll position of each pane around the element. */
export function holdScroll(element: Element): () => void {
  const positions = lineageOf(element).map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop }));
  return () => {
    for (const { box, left, top } of positions) {
      if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo({ left, top, behavior: 'instant' });
    }
  };
}

/** The innermost pane that hides a part of the element. */
export function paneThatClips(element: Element): Element | undefined {
  const box = element.getBoundingClientRect();
  return lineageOf(element)
    .slice(1)
    .find((pane) => {
      if (pane.matches('html') || getComputedStyle(pane).overflow === 'visible') return false;
      if (roomIn(pane) <= 0 && roomIn(pane, true) <= 0) return false;
      const { left, top, right, bottom } = pane.getBoundingClientRect();
      return box.left < left - 1 || box.top < top - 1 || box.right > right + 1 || box.bottom > bottom + 1;
    });
}

/**
 * Describes the panes whose content is partly scrolled out of view, because a screenshot cannot
 * show it.
 */
export function describeCutPanes(scope: Element = document.documentElement): string | undefined {
  const isPane = (box: Element): boolean =>
    box !== pageScroller() &&
    box.clientHeight >= SMALLEST_PANE_PX &&
    ([false, true].some((sideways) => roomIn(box, sideways) > 1 && isScroller(box, sideways)) ||
      (roomIn(box) > box.clientHeight / 2 && overflowOf(box) === 'hidden' && !box.matches('html, body')));
  const inside = rootsIn(scope).flatMap((root) => [...root.querySelectorAll('*')]);
  const panes = [paneThatClips(scope), ...[scope, ...inside].filter(isPane)]
    .filter((pane) => pane !== undefined)
    .sort((a, b) => areaOf(b) - areaOf(a));
  const told = panes.slice(0, 3).map((pane) => {
    const extent =
      roomIn(pane) > 1
        ? `${pane.clientHeight} of its ${pane.scrollHeight} px in height`
        : `${pane.clientWidth} of its ${pane.scrollWidth} px in width`;
    return `${labelOf(pane)} [ref=${refOf(pane)}] shows ${extent}`;
  });
  if (told.length === 0) return undefined;
  return `The picture is cut where a pane scrolls by itself: ${told.join('; ')}. To see the rest, scroll the pane, or emulate a larger viewport.`;
}

function overhangs(child: Element, pane: Element, sideways: boolean): boolean {
  const size = sideways ? 'width' : 'height';
  return (
    child.getBoundingClientRect()[size] > pane.getBoundingClientRect()[size] + 1 ||
    roomIn(pane, sideways) > 20
  );
}

function middleInView(element: Element): Point {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return {
    x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  };
}
