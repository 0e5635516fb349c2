import { PageError } from '../core/errors.ts';
import { isDisabled, isPresented, labelOf } from './aria.ts';
import { refOf } from './refs.ts';
import { CONTROLS, surfacesOf } from './surfaces.ts';
import { isWithin, lineageOf, squash } from './tree.ts';
import type { Point } from './types.ts';

/** The points to try, as fractions of a box's size: the middle first, then around it. */
const SPOTS = gridOf([0.5, 0.15, 0.85]);
/** A shape, or a label that is mostly a link, may be hit in only a small part of its box. */
const FINE_SPOTS = gridOf([0.5, 0.02, 0.07, 0.3, 0.4, 0.6, 0.7, 0.93, 0.98]);

const CLOSED_SECTIONS = 'details:not([open])';

export interface Aim {
  /**
   * Measured from the top left of the element's padding box, like an event's `offsetX` and
   * `offsetY`.
   */
  position?: Point;
  /** A hover, unlike a press, is allowed on a control that takes no pointer events. */
  isHover?: boolean;
}

export function requireShown(element: Element): void {
  if (isPresented(element)) return;
  const hint = howToOpen(element.closest(CLOSED_SECTIONS)) ?? 'Open whatever holds it first.';
  throw new PageError('CONFLICT', `${labelOf(element)} is hidden.`, hint);
}

/** Says how to open the closed `<details>` that holds this text, if one does. */
export function closedSectionWith(text: string): string | undefined {
  const holds = (section: Element): boolean =>
    squash(section.textContent).toLowerCase().includes(squash(text).toLowerCase());
  return howToOpen([...document.querySelectorAll(CLOSED_SECTIONS)].find(holds));
}

function howToOpen(section: Element | null | undefined): string | undefined {
  const summary = section?.querySelector(':scope > summary');
  return summary
    ? `Click ${labelOf(summary)} [ref=${refOf(summary)}] to open the section that holds it.`
    : undefined;
}

export function requireEnabled(element: Element): void {
  if (!isDisabled(element)) return;
  throw new PageError('CONFLICT', `${labelOf(element)} is disabled.`, 'Do what enables it first.');
}

/**
 * Scrolls to the element if needed, and returns a viewport point at which the pointer would hit it.
 */
export function reach(element: Element, { position, isHover = false }: Aim = {}): Point {
  requireShown(element);
  const surfaces = surfacesOf(element);
  const receivers = receiversOf(element, surfaces, isHover);
  const isOwn = (hit: Element | undefined): hit is Element =>
    hit !== undefined && receivers.some((own) => isWithin(hit, own));
  if (position) return reachPosition(element, position, isOwn);

  let cover: Element | undefined;
  // A sticky header or footer may cover one scroll position and not another.
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    let onInnerControl: Point | undefined;
    for (const surface of surfaces) {
      if (block) surface.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
      for (const point of pointsOn(surface)) {
        const hit = elementAt(point);
        if (!isOwn(hit)) {
          if (block) cover ??= hit;
        } else if (!isOnInnerControl(hit, surface, element)) return point;
        else if (surface === element) onInnerControl ??= point;
        else if (block) cover ??= hit;
      }
      if (onInnerControl) return onInnerControl;
    }
  }
  throw cover ? coveredError(element, cover) : outOfReachError(element);
}

/** The elements that a press meant for this one may land on. */
export function receiversOf(element: Element, surfaces = surfacesOf(element), isHover = false): Element[] {
  // With `pointer-events: none` on a text or an icon, an ancestor receives the press.
  for (const step of lineageOf(element)) {
    if (step.matches('body, html')) break;
    if (getComputedStyle(step).pointerEvents !== 'none') return [...surfaces, step];
    if (!isHover && step.matches(`${CONTROLS}, [role], [tabindex], [onclick]`)) break;
  }
  return surfaces;
}

export function coveredError(element: Element, hit: Element): PageError {
  if (getComputedStyle(element).pointerEvents === 'none' && isWithin(element, hit)) {
    return new PageError(
      'CONFLICT',
      `${labelOf(element)} takes no pointer events.`,
      'It may be disabled, or an open dialog or menu may block the page.',
    );
  }
  if (isWithin(element, hit)) return outOfReachError(element);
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

export function elementAt({ x, y }: Point): Element | undefined {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit ?? undefined;
}

/** The point of the viewport at a position within the element, or at its middle. */
export function pointOf(element: Element, position?: Point): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return position
    ? { x: left + element.clientLeft + position.x, y: top + element.clientTop + position.y }
    : { x: left + width / 2, y: top + height / 2 };
}

/** Scrolls each pane from `start` outwards to centre the point that `locate` returns. */
export function scrollToPoint(start: Element | undefined, locate: () => Point): void {
  for (const pane of lineageOf(start)) {
    if (pane === document.documentElement || !/auto|scroll/.test(getComputedStyle(pane).overflow)) continue;
    const [point, middle] = [locate(), pointOf(pane)];
    pane.scrollBy({ left: point.x - middle.x, top: point.y - middle.y, behavior: 'instant' });
  }
  const { x, y } = locate();
  scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
}

function reachPosition(element: Element, position: Point, isOwn: (hit?: Element) => boolean): Point {
  const { width, height } = element.getBoundingClientRect();
  if (position.x < 0 || position.y < 0 || position.x > width || position.y > height) {
    throw new PageError(
      'INVALID_ARGUMENT',
      `The position lies outside ${labelOf(element)}, which is ${Math.round(width)} by ${Math.round(height)} px.`,
      'A position counts from the top left corner of the target, or of the viewport if there is no target.',
    );
  }
  // The right and bottom edges themselves belong to the element's neighbours.
  const inside = { x: Math.min(position.x, width - 1), y: Math.min(position.y, height - 1) };
  const locate = (): Point => pointOf(element, inside);
  if (!isOwn(elementAt(locate()))) scrollToPoint(lineageOf(element)[1], locate);
  const hit = elementAt(locate());
  if (isOwn(hit)) return locate();
  throw hit ? coveredError(element, hit) : outOfReachError(element);
}

/** Whether a press would go to a link in a label, say, or to the Delete button in the middle of a row. */
function isOnInnerControl(hit: Element, surface: Element, element: Element): boolean {
  if (hit === surface || !isWithin(hit, surface)) return false;
  const lineage = lineageOf(hit);
  const control = lineage.slice(0, lineage.indexOf(surface)).find((step) => step.matches(CONTROLS));
  if (!control || isWithin(element, control)) return false;
  if (surface instanceof HTMLLabelElement) return control !== surface.control;
  if (surface !== element) return true;
  // A cell or a custom element that only wraps a control stands for that control.
  const ownText = squash(surface.textContent);
  return !surface.shadowRoot && ownText !== '' && ownText !== squash(control.textContent);
}

function* pointsOn(element: Element): Generator<Point> {
  const boxes = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  if (boxes.length === 0) for (const child of [...element.children].slice(0, 3)) yield* pointsOn(child);
  for (const box of boxes.slice(0, 3)) yield* spotsIn(box, SPOTS);
  if (!(element instanceof SVGElement || element instanceof HTMLLabelElement)) return;
  for (const box of boxes.slice(0, 3)) yield* spotsIn(box, FINE_SPOTS);
  if (!(element instanceof SVGGeometryElement)) return;
  // A line or a curve is hit only on its stroke.
  for (const share of [0.5, 0.25, 0.75, 0.1, 0.9]) {
    const onStroke = element.getPointAtLength(element.getTotalLength() * share);
    const { x, y } = onStroke.matrixTransform(element.getScreenCTM() ?? undefined);
    yield { x, y };
  }
}

function spotsIn(box: DOMRect, spots: Point[]): Point[] {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const width = Math.min(box.right, innerWidth) - left;
  const height = Math.min(box.bottom, innerHeight) - top;
  return width > 0 && height > 0
    ? spots.map(({ x, y }) => ({ x: left + width * x, y: top + height * y }))
    : [];
}

function gridOf(shares: number[]): Point[] {
  return shares.flatMap((y) => shares.map((x) => ({ x, y })));
}

function outOfReachError(element: Element): PageError {
  return new PageError(
    'CONFLICT',
    `${labelOf(element)} has no size, or lies out of view where no scrolling reaches it.`,
    element.closest('select') ? 'Use select_option on its select.' : 'Open whatever holds it first.',
  );
}
