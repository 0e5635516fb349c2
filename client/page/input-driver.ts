import { afterNextPaint } from '../core/scheduling.ts';
import { isEditor, isField, isSecret, labelOf } from './aria.ts';
import { Chooser, requireChooser, takesText } from './choosers.ts';
import { CodeBoxes } from './code-boxes.ts';
import { DropSpot } from './drop-spot.ts';
import { codeEditorOf, isCodeInput } from './editors.ts';
import { type FieldKind, resolveField, stepFor } from './field-kinds.ts';
import { findField, focus, invalid, startFilling } from './fields.ts';
import { throughFrame } from './iframes.ts';
import { PressGuard } from './press-guard.ts';
import { type Aim, closedSectionWith, pointOf, reach, requireEnabled, requireShown } from './reach.ts';
import { elementOf, refOf } from './refs.ts';
import {
  describeCutPanes,
  holdScroll,
  paneThatClips,
  type Scroll,
  scroll,
  trackContentAt,
  wheelPointOf,
  wheelToward,
} from './scrolling.ts';
import { TextEntry } from './text-entry.ts';
import { focusedElement, isFrame, isShown, isWithin } from './tree.ts';
import type { Box, FieldValue, FillCheck, FillStep, Point } from './types.ts';

/** How the host is to enter a value. `boxes` spreads `code` over a row of boxes. */
export type FillPlan = { point: Point } & (
  { step: FillStep | 'keys' | 'paste' | 'replace' } | { step: 'boxes'; code: string }
);

/** What the page keeps between the calls of one action. */
interface Action {
  check?: () => FillCheck;
  entry?: TextEntry;
  boxes?: CodeBoxes;
  chooser?: Chooser;
  drop?: DropSpot;
  moved?: () => number | null;
}

const { setTimeout } = globalThis;
const optional = (ref: string | undefined): Element | undefined => (ref ? elementOf(ref) : undefined);

/** The suggestions of the field that was filled last may lie over this one. Leaving that field closes them. */
function reachField(field: Element): Point {
  try {
    return reach(field);
  } catch (error) {
    const focused = focusedElement();
    if (focused !== field && focused instanceof HTMLInputElement && focused.ariaExpanded === 'true')
      focused.blur();
    throw error;
  }
}

/** The page's side of the mouse and the keyboard: where to press, and what became of the input. */
export function createInputDriver() {
  const guard = new PressGuard();
  let action: Action = {};
  let restoreScroll: (() => void) | undefined;

  /** Clears the action's state. If it filled a field, returns whether the field took the value. */
  function endAction(): FillCheck | undefined {
    const { check, entry } = action;
    action = {};
    guard.end();
    const filled = check?.();
    entry?.stop();
    return filled;
  }

  /**
   * Finishes entering a text, or returns `retry` if `mayRetry` is set and the field needs it key by
   * key.
   */
  function endTyping(mayRetry: boolean): 'done' | 'left' | 'retry' {
    const { entry } = action;
    if (mayRetry && entry?.needsKeys()) return 'retry';
    entry?.announceChange();
    return entry?.leaveDatePicker() ? 'left' : 'done';
  }

  const pointer = {
    /**
     * Returns the point to aim at. With `press`, the element must be enabled, and a press that
     * lands elsewhere is blocked.
     */
    aim(ref: string, press: boolean, aim?: Aim): Point {
      const element = elementOf(ref);
      guard.end();
      if (press) requireEnabled(element);
      const point = reach(element, aim);
      if (press) guard.begin(element);
      return point;
    },
    /**
     * Returns a point to hover over first, because some elements accept pointer events only on
     * hover.
     */
    approachPoint(ref: string): Point | undefined {
      const element = elementOf(ref);
      const isInert = isShown(element) && getComputedStyle(element).pointerEvents === 'none';
      return isInert ? pointOf(element) : undefined;
    },
    closedSectionWith,
    endPress: () => guard.end(),
    /** Whether an animation that will end is running. With a ref, only one that moves that element counts. */
    isAnimating: (ref?: string): boolean =>
      document.getAnimations().some(({ playState, effect }) => {
        if (playState !== 'running' || effect?.getComputedTiming().endTime === Infinity) return false;
        const { target } = effect as KeyframeEffect;
        return ref === undefined || (target !== null && isWithin(elementOf(ref), target));
      }),
    throughFrame: (ref: string, inner: Point, mustHit: boolean) =>
      throughFrame(elementOf(ref), inner, mustHit),
    /** Resolves after the page has drawn a frame. A hidden page draws none. */
    nextFrame: afterNextPaint,
    markDrop(ref: string, position?: Point): Point {
      action.drop = new DropSpot(elementOf(ref), position);
      return action.drop.point;
    },
    locateDrop: (mustCentre: boolean) => action.drop?.locate(mustCentre),
  };

  const scrolling = {
    scroll: (ref: string | undefined, how: Scroll) => scroll(optional(ref), how),
    wheelPoint: (ref: string | undefined, how: Scroll) => wheelPointOf(optional(ref), how),
    wheelToward: (ref: string) => wheelToward(elementOf(ref)),
    trackContent: (point: Point): void => void (action.moved = trackContentAt(point)),
    contentMoved: () => action.moved?.(),
    holdScroll: (ref: string): void => void (restoreScroll = holdScroll(elementOf(ref))),
    restoreScroll(): void {
      restoreScroll?.();
      restoreScroll = undefined;
    },
    /**
     * Returns the box for a screenshot. It scrolls only if a pane or an iframe may hide the
     * element.
     */
    boxOf(ref: string): Box {
      const element = elementOf(ref);
      requireShown(element);
      const drawn = isCodeInput(element) ? (codeEditorOf(element)?.root ?? element) : element;
      if (window !== top || paneThatClips(drawn)) {
        drawn.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      }
      const { x, y, width, height } = drawn.getBoundingClientRect();
      return { x, y, width, height };
    },
    describeCutPanes: (ref?: string) => describeCutPanes(optional(ref)),
  };

  const keyboard = {
    focus(ref: string): void {
      const element = elementOf(ref);
      focus(
        element.matches('[tabindex], a[href], button, summary, body')
          ? element
          : (findField(element) ?? element),
      );
    },
    isSecretField: (ref: string) => isSecret(findField(elementOf(ref)) ?? elementOf(ref)),
    focusEnabled(ref: string): void {
      requireEnabled(elementOf(ref));
      focus(elementOf(ref));
    },
    /**
     * Focuses a target and puts the caret after its text. Returns false if only a click can focus
     * it.
     */
    focusForTyping(ref: string): boolean {
      const element = findField(elementOf(ref)) ?? elementOf(ref);
      requireShown(element);
      requireEnabled(element);
      if (element.matches('input[readonly], textarea[readonly]') && element.role !== 'combobox') {
        throw invalid(element, 'is read-only');
      }
      if (focusedElement() === element) return true;
      if (!isField(element) && !isEditor(element) && !element.matches('[tabindex], a[href], button, body'))
        return false;
      focus(element);
      // Unlike `setSelectionRange`, this also works in email and number inputs.
      if (!isCodeInput(element) && (takesText(element) || isEditor(element))) {
        getSelection()?.modify('move', 'forward', 'documentboundary');
      }
      return true;
    },
    /** Describes the focused element, after any zero-delay timers from the last key have run. */
    async focused() {
      await new Promise((resolve) => setTimeout(resolve));
      const element = focusedElement();
      if (!element || isFrame(element) || !document.hasFocus()) return undefined;
      const isText = takesText(element);
      return {
        label: element === document.body ? undefined : labelOf(element),
        isSecret: isSecret(element),
        isFull: isText && element.maxLength > 0 && element.value.length >= element.maxLength,
      };
    },
  };

  const fields = {
    fieldOf(ref: string): { ref: string; secret: boolean; kind: FieldKind } {
      const { field, kind } = resolveField(elementOf(ref));
      return { ref: refOf(field), secret: isSecret(field), kind };
    },
    startFilling(ref: string, value: FieldValue): FillPlan {
      const field = elementOf(ref);
      const point = reachField(field);
      requireEnabled(field);
      const text = String(value);
      const boxes = Array.isArray(value) ? undefined : CodeBoxes.startingAt(field, text);
      if (boxes) {
        action = { ...action, boxes, check: () => boxes.check() };
        return { point, step: 'boxes', code: boxes.code };
      }
      const filling = startFilling(field, value);
      action.check = () => filling.check();
      if (filling.step === 'none' || filling.step === 'click') return { point, step: filling.step };
      action.entry?.stop();
      const entry = new TextEntry(field, text, filling);
      action = { ...action, entry, check: () => entry.check() };
      return { point, step: stepFor(field, text) };
    },
    /** Once an option has been chosen, the text that found it need not stay in the field. */
    forgetFilling: (): void => void (action.check = undefined),
    paste: () => action.entry?.paste(),
    prepareBox: (index: number) => action.boxes?.prepare(index),
    endTyping,
    /**
     * Waits for the key to be released and calls `endTyping`. The host calls it early to save a
     * round trip.
     */
    endTypingAfterKeyUp: async (mayRetry: boolean) =>
      (await action.entry?.awaitKeyUp()) ? endTyping(mayRetry) : undefined,
    /** Selects the text of a field, so that the next key replaces it. */
    selectText(ref: string): void {
      const field = elementOf(ref);
      focus(field);
      if (takesText(field)) field.select();
    },
    rangeOf(ref: string) {
      const range = elementOf(ref);
      const read = (text: string | null): number | undefined => (text ? Number(text) : undefined);
      return {
        label: labelOf(range),
        now: read(range.ariaValueNow),
        min: read(range.ariaValueMin),
        max: read(range.ariaValueMax),
        isSideways: range.role === 'slider' && range.ariaOrientation !== 'vertical',
        takesDigits: range.role === 'spinbutton' && isEditor(range),
      };
    },
    /** Returns the file input that a target is, or that it labels. */
    fileInput(ref: string): { ref: string; multiple: boolean } | undefined {
      const element = elementOf(ref);
      requireEnabled(element);
      const input = element.closest('label')?.control ?? element;
      if (!(input instanceof HTMLInputElement) || !input.files) return undefined;
      requireEnabled(input);
      return { ref: refOf(input), multiple: input.multiple };
    },
  };

  const choosers = {
    chooserOf(ref: string): { ref: string; kind: FieldKind } {
      const control = requireChooser(elementOf(ref));
      return { ref: refOf(control), kind: control.matches('select, input[list]') ? 'plain' : 'chooser' };
    },
    startChoosing(ref: string): string {
      const control = elementOf(ref);
      requireEnabled(control);
      if (control.ariaExpanded !== 'true') reachField(control);
      action.chooser = new Chooser(control);
      return labelOf(control);
    },
    viewChooser: (wanted?: string) => action.chooser?.view(wanted),
    scrollOptions: (to: 'start' | 'next') => action.chooser?.scrollList(to),
    chips: () => action.chooser?.chips() ?? [],
    isAtLastOption: () => action.chooser?.isAtLastOption(),
    leaveChooser: (isOnlyInDialog: boolean) => action.chooser?.leave(isOnlyInDialog),
  };

  return { endAction, methods: { ...pointer, ...scrolling, ...keyboard, ...fields, ...choosers } };
}
