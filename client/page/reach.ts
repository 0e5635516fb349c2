import { PageError } from '../core/errors.ts';
import { isDisabled, isField, labelOf } from './aria.ts';
import { refOf } from './refs.ts';
import { isShown, isWithin, lineageOf } from './tree.ts';
import type { Point } from './types.ts';

/** Where in a box to try, as shares of its size: the middle, then around it. */
const SPOTS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85].map((x) => ({ x, y })));
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'];

export function requireShown(element: Element): void {
  if (isShown(element)) return;
  throw new PageError('CONFLICT', `${labelOf(element)} is hidden.`, 'Open whatever holds it first.');
}

export function requireEnabled(element: Element): void {
  if (!isDisabled(element)) return;
  throw new PageError('CONFLICT', `${labelOf(element)} is disabled.`, 'Do what enables it first.');
}

/** Scrolls to the element if need be, and gives a point of the viewport at which it is the thing hit. */
export function reach(element: Element): Point {
  requireShown(element);
  const surfaces = surfacesOf(element);
  let cover: Element | undefined;
  // A sticky header or footer may cover one scroll position and not another.
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    for (const surface of surfaces) {
      if (block) surface.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
      for (const point of pointsOn(surface)) {
        const hit = elementAt(point);
        if (hit && surfaces.some((own) => isWithin(hit, own))) return point;
        if (block) cover ??= hit;
      }
    }
  }
  throw cover ? coveredError(element, cover) : outOfReachError(element);
}

export function coveredError(element: Element, hit: Element): PageError {
  if (getComputedStyle(element).pointerEvents === 'none' && isWithin(element, hit)) {
    return new PageError('CONFLICT', `${labelOf(element)} takes no pointer events.`, 'It may be disabled.');
  }
  const layers = lineageOf(hit).filter((layer) => !isWithin(element, layer));
  const overlay = layers.findLast((layer) => /fixed|absolute|sticky/.test(getComputedStyle(layer).position));
  const cover = overlay ?? hit;
  const id = cover.getAttribute('id');
  const label = labelOf(cover);
  return new PageError(
    'CONFLICT',
    `${labelOf(element)} is covered by ${label}${id && !label.includes(id) ? ` (#${id})` : ''} [ref=${refOf(cover)}].`,
    'Close or move what covers it, then try again.',
  );
}

/**
 * The page can move between aiming and pressing. If the next press misses the element, this keeps it from
 * the page. The returned function ends the guard, and says what became of the press.
 */
export function guardPress(element: Element): () => 'hit' | 'missed' | 'lost' {
  const surfaces: EventTarget[] = surfacesOf(element);
  let outcome: 'hit' | 'missed' | 'lost' = 'lost';
  const guard = new AbortController();
  const check = (event: Event): void => {
    if (!event.isTrusted) return;
    if (outcome === 'lost') {
      outcome = event.composedPath().some((step) => surfaces.includes(step)) ? 'hit' : 'missed';
    }
    if (outcome === 'hit') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, { capture: true, signal: guard.signal });
  return () => {
    guard.abort();
    return outcome;
  };
}

export function elementAt({ x, y }: Point): Element | undefined {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit ?? undefined;
}

/** A styled checkbox is pressed through its label, and a label's text through the control around it. */
function surfacesOf(element: Element): Element[] {
  const labels = isField(element) ? [...(element.labels ?? [])] : [];
  const control = lineageOf(element).find((step) => step.matches('button, a[href], [role=button]'));
  return [...new Set([element, ...labels, control ?? element])];
}

function pointsOn(element: Element): Point[] {
  const boxes = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  if (boxes.length === 0) return [...element.children].slice(0, 3).flatMap(pointsOn);
  return boxes.slice(0, 3).flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    return width > 0 && height > 0
      ? SPOTS.map(({ x, y }) => ({ x: left + width * x, y: top + height * y }))
      : [];
  });
}

function outOfReachError(element: Element): PageError {
  return new PageError(
    'CONFLICT',
    `${labelOf(element)} has no size, or lies outside the viewport where no scrolling reaches it.`,
    'Open whatever holds it first.',
  );
}
