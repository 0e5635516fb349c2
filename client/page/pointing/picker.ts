import { realTimeout } from '../../core/scheduling.ts';
import type { Rect } from '../../protocol.ts';
import { hooks } from '../hooks.ts';
import { boundsOf, drawMark } from '../overlay.ts';
import { isIgnored } from '../tree.ts';
import { elementAt, elementsWithin, neighbourOf } from './neighbours.ts';

/** None of these may reach the app while the person picks. */
const MOUSE_EVENTS = ['mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu', 'dragstart'];
/** A press that moves further than this draws a region. */
const DRAG_DISTANCE = 8;

export interface Picked {
  elements: Element[];
  /** In the viewport. */
  region?: Rect;
}

/** Lets the person point at elements with the pointer or the keyboard. The app hears none of it. */
export class Picker {
  /** Undefined if the person gives up. */
  readonly outcome: Promise<Picked | undefined>;
  readonly #isMultiple: boolean;
  readonly #listening = new AbortController();
  readonly #chosen = new Map<Element, () => void>();
  readonly #shields: (() => void)[];
  #resolve?: (picked?: Picked) => void;
  #current?: Element;
  #removeMark?: () => void;
  #pressedAt?: { x: number; y: number };
  #region?: Rect;

  /** With `isMultiple`, Shift adds elements and a drag draws a region. */
  constructor(isMultiple: boolean) {
    this.#isMultiple = isMultiple;
    this.outcome = new Promise((resolve) => (this.#resolve = resolve));
    // An iframe would keep a click to itself, and act on it.
    this.#shields = [...document.querySelectorAll('iframe')].map((frame) =>
      drawMark(() => boundsOf([frame]), {}, true),
    );
    for (const type of MOUSE_EVENTS) this.#on(type, (event: Event) => event.preventDefault());
    this.#on('pointerdown', ({ clientX: x, clientY: y }: PointerEvent) => (this.#pressedAt = { x, y }));
    this.#on('pointermove', (event: PointerEvent) => this.#onMove(event));
    this.#on('pointerup', (event: PointerEvent) => this.#onRelease(event));
    this.#on('keydown', (event: KeyboardEvent) => this.#onKey(event));
  }

  end(picked?: Picked): void {
    for (const remove of [this.#removeMark, ...this.#chosen.values(), ...this.#shields]) remove?.();
    this.#resolve?.(picked);
    this.#resolve = undefined;
    // The click that follows the release of the pointer must be held back too.
    realTimeout(() => this.#listening.abort());
  }

  #on(type: string, listener: (event: never) => unknown): void {
    const handle = (event: Event): void => {
      // The app's own scripts may click and dispatch as they always do.
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      if (this.#resolve) listener(event as never);
      else event.preventDefault();
    };
    addEventListener(type, handle, { capture: true, signal: this.#listening.signal });
  }

  #onMove(event: PointerEvent): void {
    const { clientX: x, clientY: y, buttons } = event;
    const from = this.#isMultiple && buttons > 0 ? this.#pressedAt : undefined;
    if (!from || (!this.#region && Math.hypot(x - from.x, y - from.y) < DRAG_DISTANCE)) {
      this.#moveTo(targetOf(event));
      return;
    }
    const [width, height] = [Math.abs(x - from.x), Math.abs(y - from.y)];
    if (!this.#region) this.#mark(drawMark(() => this.#region, {}));
    this.#region = { x: Math.min(x, from.x), y: Math.min(y, from.y), width, height };
  }

  #onRelease(event: PointerEvent): void {
    const region = this.#region;
    if (event.button !== 0) return;
    if (!region) {
      this.#choose(targetOf(event), event.shiftKey);
      return;
    }
    const inside = elementsWithin(region);
    const middle = elementAt(region.x + region.width / 2, region.y + region.height / 2);
    this.end({ elements: [...this.#chosen.keys(), ...(inside.length > 0 ? inside : [middle])], region });
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    event.preventDefault();
    const next = neighbourOf(this.#current, event);
    if (next) {
      this.#moveTo(next);
      next.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (key === 'Escape') this.end();
    else if (this.#current && (key === 'Enter' || key === ' '))
      this.#choose(this.#current, shiftKey || key === ' ');
  }

  #choose(element: Element, wantsMore: boolean): void {
    const remove = this.#chosen.get(element);
    if (!wantsMore || !this.#isMultiple)
      this.end({ elements: [...new Set([...this.#chosen.keys(), element])] });
    else if (remove) {
      remove();
      this.#chosen.delete(element);
    } else
      this.#chosen.set(
        element,
        drawMark(() => boundsOf([element]), { style: 'box-shadow' }),
      );
  }

  #moveTo(element: Element): void {
    if (element === this.#current) return;
    this.#current = element;
    const label = [hooks.componentNameOf?.(element), `<${element.localName}>`].filter(Boolean).join(' ');
    this.#mark(drawMark(() => boundsOf([element]), { label }));
  }

  #mark(remove: () => void): void {
    this.#removeMark?.();
    this.#removeMark = remove;
  }
}

function targetOf(event: PointerEvent): Element {
  const target = event.composedPath().find((node) => node instanceof Element);
  return target && !isIgnored(target) ? target : elementAt(event.clientX, event.clientY);
}
