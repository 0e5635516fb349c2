import { elementAt } from './reach.ts';
import { lineageOf } from './tree.ts';

export interface Scroll {
  x?: number;
  y?: number;
  to?: 'top' | 'bottom';
}

/** Scrolls the nearest thing around the element that can, and says where that now stands. */
export function scroll(element: Element | undefined, { x, y, to }: Scroll): string {
  const page = document.scrollingElement ?? document.documentElement;
  const sideways = !to && !y && Boolean(x);
  const room = (box: Element): number =>
    sideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
  // Many apps keep the page still and scroll a pane in its middle.
  const start = element ?? (room(page) > 0 ? page : elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  const box =
    lineageOf(start).find((step) => room(step) > 0 && /auto|scroll/.test(getComputedStyle(step).overflow)) ??
    page;
  const position = (): number => Math.round(sideways ? box.scrollLeft : box.scrollTop);

  const before = position();
  if (to) box.scrollTo({ top: to === 'top' ? 0 : box.scrollHeight, behavior: 'instant' });
  else if (x !== undefined || y !== undefined) box.scrollBy({ left: x, top: y, behavior: 'instant' });
  else element?.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return `${position() === before ? 'It did not move, and stands at' : 'Scrolled to'} ${position()} of ${room(box)} px.`;
}
