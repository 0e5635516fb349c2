import { runsScripts } from '../../core/scheduling.ts';
import { attempt } from '../../core/errors.ts';
import { isField, isSecret, labelOf } from '../aria.ts';
import { focusedElement, isWithin, lineageOf, shorten, squash } from '../tree.ts';
import type { Running } from './animations.ts';

const LOOKS = [
  'color',
  'background-color',
  'border-color',
  'text-decoration-line',
  'box-shadow',
  'opacity',
  'transform',
  'filter',
];
/** A row or a card is often restyled when the pointer is over something in it. */
const LOOKED_AT_ANCESTORS = 3;
const CONTROLS = 'input, textarea, select, button, a, [contenteditable], [role=textbox], [role=combobox]';
const INPUT_EVENTS = ['pointerdown', 'keydown', 'wheel'];

/** Watches for what a person would notice although no node has changed: focus, selection, scrolling and style. */
export class SubtleChanges {
  readonly #near: Element | undefined;
  readonly #focused = focusedElement();
  readonly #selection = selectionOf(this.#focused);
  readonly #styleSheets = styleSheetsOf();
  readonly #startedAt = Number(document.timeline.currentTime);
  readonly #looks: Map<Element, string[]>;
  readonly #scrolled = new Set<Element>();
  readonly #listening = new AbortController();
  /** Where things stood when the input arrived, so that scrolling to the target is not taken for a result. */
  #scrollsAtInput?: Map<Element, string>;
  #wasPressed = false;
  scrollCount = 0;

  constructor(near: Element | undefined, roots: EventTarget[]) {
    this.#near = near;
    const styled = [...lineageOf(near).slice(0, LOOKED_AT_ANCESTORS + 1), document.body];
    this.#looks = new Map(styled.filter(Boolean).map((element) => [element, looksOf(element)]));
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    if (!runsScripts()) return;
    for (const root of roots) root.addEventListener('scroll', (event) => this.#noteScroll(event), options);
    for (const type of INPUT_EVENTS) addEventListener(type, (event) => this.#noteInput(event), options);
  }

  /** Whether the action was aimed at this frame. */
  get hadInput(): boolean {
    return this.#near !== undefined || this.#scrollsAtInput !== undefined;
  }

  stop(): void {
    this.#listening.abort();
  }

  /** Where the focus has gone, unless it is on the target. Beside another result, only a control is told. */
  focus(hasResult: boolean): string | undefined {
    const focused = this.#newlyFocused();
    const isTold = focused && !this.#isAtTarget(focused) && (!hasResult || focused.matches(CONTROLS));
    return isTold ? labelOf(focused) : undefined;
  }

  /** What to tell when there is nothing larger. `aside` holds what came with the input itself. */
  report(animations: Running[]): { states: string[]; aside: string[] } {
    const [states, aside]: [string[], string[]] = [[], []];
    const focused = focusedElement();
    if (focused !== this.#focused) {
      const takesText = focused?.matches(':read-write, select') && this.#isAtTarget(focused);
      if (focused && takesText) states.push(`${labelOf(focused)}: focused`);
      else if (this.#near) aside.push('the focus');
      // The focus that leaves a frame's controls, or goes into a frame, may still be on a control of the page.
      else if (!this.#newlyFocused() && window === top && !(focused instanceof HTMLIFrameElement))
        states.push('The focus has left the page’s controls.');
    }
    const selection = selectionOf(focused);
    if (selection !== this.#selection && (focused === this.#focused || selection.startsWith('Selected'))) {
      states.push(selection || 'The selection was cleared.');
    }
    for (const element of this.#scrolled) {
      const position = positionOf(element);
      if (position === this.#scrollsAtInput?.get(element)) aside.push('scrolling to the target');
      else
        states.push(
          `${element === document.scrollingElement ? 'The page' : labelOf(element)}: scrolled to ${position}`,
        );
    }
    if (!isSameList(styleSheetsOf(), this.#styleSheets)) states.push('The style sheets changed.');

    const restyled = new Map<Element, string>();
    for (const { animation, target } of animations) {
      if (Number(animation.startTime ?? Infinity) >= this.#startedAt) restyled.set(target, 'animating');
      else aside.push('what the page animates by itself');
    }
    for (const [element, before] of this.#looks) {
      const names = looksOf(element).flatMap((value, at) => (value === before[at] ? [] : (LOOKS[at] ?? [])));
      if (names.length > 0 && element.isConnected) restyled.set(element, `${names.join(', ')} changed`);
    }
    const transitioning = new Set(
      animations.flatMap(({ animation, target }) => (animation instanceof CSSTransition ? target : [])),
    );
    for (const [element, change] of restyled) {
      const followsPointer =
        element !== document.body && (change !== 'animating' || transitioning.has(element));
      if (this.#wasPressed && followsPointer) aside.push('hover styles');
      else states.push(`${element === document.body ? 'The page' : labelOf(element)}: ${change}`);
    }
    return { states, aside };
  }

  #newlyFocused(): Element | undefined {
    const focused = focusedElement();
    return focused === this.#focused || focused?.matches('body, iframe') ? undefined : focused;
  }

  #isAtTarget(element: Element): boolean {
    const near = this.#near;
    if (!near) return false;
    return isWithin(element, near) || isWithin(near, element) || near.closest('label')?.control === element;
  }

  #noteScroll({ target }: Event): void {
    const element = target instanceof Element ? target : document.scrollingElement;
    if (element) this.#scrolled.add(element);
    this.scrollCount++;
  }

  #noteInput(event: Event): void {
    this.#wasPressed ||= event.type === 'pointerdown';
    if (this.#scrollsAtInput) return;
    const path = event.composedPath().filter((step) => step instanceof Element);
    this.#scrollsAtInput = new Map(path.map((element) => [element, positionOf(element)]));
  }
}

function positionOf({ scrollLeft, scrollTop }: Element): string {
  return `${scrollLeft ? `x ${Math.round(scrollLeft)}, ` : ''}y ${Math.round(scrollTop)}`;
}

function looksOf(element: Element): string[] {
  const style = getComputedStyle(element);
  return LOOKS.map((name) => style.getPropertyValue(name));
}

function selectionOf(focused: Element | undefined): string {
  if (focused && isField(focused) && 'selectionStart' in focused && focused.selectionStart !== null) {
    const [start, end] = [focused.selectionStart, focused.selectionEnd ?? 0];
    if (start === end) return `The caret is at ${start}.`;
    return isSecret(focused) ? 'Selected the password.' : selected(focused.value.slice(start, end));
  }
  const selection = getSelection();
  if (selection?.type === 'Range') return selected(selection.toString());
  const isEditing = focused instanceof HTMLElement && focused.isContentEditable;
  const line = isEditing && shorten(selection?.anchorNode?.textContent ?? '', 40);
  return isEditing ? `The caret is at ${selection?.anchorOffset ?? 0} in ${JSON.stringify(line)}.` : '';
}

const selected = (text: string): string =>
  `Selected ${JSON.stringify(shorten(squash(text.slice(0, 1000)), 100))}.`;

/** Scripts can add rules and switch sheets off with no change to a node. */
function styleSheetsOf(): unknown[] {
  return [...document.styleSheets, ...document.adoptedStyleSheets].flatMap((sheet) => {
    const isReadable = !sheet.href || sheet.href.startsWith(`${location.origin}/`);
    return [sheet, sheet.disabled, isReadable && attempt(() => sheet.cssRules.length)];
  });
}

const isSameList = (first: unknown[], second: unknown[]): boolean =>
  first.length === second.length && first.every((item, at) => item === second[at]);
