import { elementAt, pointOf, requireShown, scrollToPoint } from './reach.ts';
import { isScroller } from './scrolling.ts';
import { lineageOf } from './tree.ts';
import type { Point } from './types.ts';

/**
 * The point where a drag should end. A sortable list moves the target aside as the pointer nears
 * it, so the point is measured once and then adjusted only for scrolling.
 */
export class DropSpot {
  readonly #parent: Element | undefined;
  readonly #panes: Element[];
  readonly #measured: Point;
  readonly #scrolled: Point;

  constructor(element: Element, position: Point | undefined) {
    requireShown(element);
    const around = lineageOf(element).slice(1);
    this.#parent = around[0];
    const pinned = [element, ...around].findIndex((step) => getComputedStyle(step).position === 'fixed');
    this.#panes = pinned < 0 ? around : around.slice(0, pinned);
    this.#measured = position ? pointOf(element, position) : this.#middleOf(element);
    this.#scrolled = this.#scrolling();
  }

  /** Scrolls to the spot if it is out of view, or if told to. */
  locate(mustCentre: boolean): Point {
    if (mustCentre || !this.#isInView(this.point)) scrollToPoint(this.#parent, () => this.point);
    return this.point;
  }

  /**
   * Uses the middle of the visible part, so that a column taller than the screen needs no
   * scrolling.
   */
  #middleOf(element: Element): Point {
    const middle = pointOf(element);
    const { top, bottom } = element.getBoundingClientRect();
    const [from, to] = [Math.max(top, 0), Math.min(bottom, innerHeight)];
    return to - from > innerHeight / 4 ? { ...middle, y: (from + to) / 2 } : middle;
  }

  get point(): Point {
    const { x, y } = this.#scrolling();
    return { x: this.#measured.x + this.#scrolled.x - x, y: this.#measured.y + this.#scrolled.y - y };
  }

  #scrolling(): Point {
    const sum = (side: 'scrollLeft' | 'scrollTop'): number =>
      this.#panes.reduce((all, pane) => all + pane[side], 0);
    return { x: sum('scrollLeft'), y: sum('scrollTop') };
  }

  #isInView(point: Point): boolean {
    const holds = (pane: Element): boolean => {
      if (pane.matches('html') || !(isScroller(pane) || isScroller(pane, true))) return true;
      const { left, right, top, bottom } = pane.getBoundingClientRect();
      return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
    };
    return elementAt(point) !== undefined && this.#panes.every(holds);
  }
}
