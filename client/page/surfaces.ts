// Widgets often hide their real input and draw something else in its place. This finds what a person presses.
import { isField, isToggle } from './aria.ts';
import { codeEditorOf, isCodeInput } from './editors.ts';
import { isShown, lineageOf } from './tree.ts';

export const CONTROLS =
  'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], [role=switch], [role=combobox]';

/** An element of this many pixels or fewer is there for screen readers and the keyboard alone. */
const TINY_PX = 4;
const WRAPPER_DEPTH = 5;
const PLAIN_WRAPPER_DEPTH = 3;

/** Lists the elements that can be pressed to operate this one, best first. */
export function surfacesOf(element: Element): Element[] {
  if (isCodeInput(element)) return [codeEditorOf(element)?.root ?? element];
  const labels = isField(element) ? [...(element.labels ?? [])].filter(isShown) : [];
  const button = lineageOf(element).find((step) => step.matches('button, a[href], [role=button]'));
  const isCombobox = element.role === 'combobox';
  if (!isField(element) && !isCombobox) return button && button !== element ? [element, button] : [element];

  const style = getComputedStyle(element);
  const isClipped = style.getPropertyValue('clip').startsWith('rect') || style.clipPath === 'inset(50%)';
  const isOutOfSight = isClipped || isTiny(element);
  const hasStandIn = isOutOfSight || isCombobox || style.opacity === '0';
  const wrapper = hasStandIn ? wrapperOf(element) : undefined;
  // A label ticks its checkbox, but it only focuses a combobox, which opens when its box is pressed.
  const standIns = isToggle(element) ? [...labels, wrapper] : [wrapper, ...labels];
  const all = isOutOfSight ? [...standIns, button, element] : [element, ...standIns, button];
  return [...new Set(all)].filter((surface) => surface !== undefined);
}

export function isTiny(element: Element): boolean {
  const { width, height, right } = element.getBoundingClientRect();
  return width <= TINY_PX || height <= TINY_PX || right + scrollX < -1000;
}

/** Terminals and editors catch keys in a textarea that nobody sees, and draw the text themselves. */
export const isKeyCatcher = (field: Element): boolean =>
  field instanceof HTMLTextAreaElement && (isTiny(field) || getComputedStyle(field).opacity === '0');

/** The box that a person sees as the field: it also holds the placeholder, the chosen value and any chips. */
export function frameOf(field: Element): Element {
  const own = ownAncestorsOf(field);
  return [field, ...own].find(isFramed) ?? own.slice(0, PLAIN_WRAPPER_DEPTH).at(-1) ?? field;
}

/**
 * Returns the ids and class names of a field and its wrappers, which often reveal a widget's kind
 * when ARIA does not.
 */
export function namesAround(field: Element, depth: number): string {
  return lineageOf(field)
    .slice(0, depth)
    .filter((step) => !step.matches('form, body, html'))
    .map((step) => `${step.id} ${step.getAttribute('class') ?? ''}`)
    .join(' ');
}

function wrapperOf(field: Element): Element | undefined {
  const own = ownAncestorsOf(field);
  const framed = field.role === 'combobox' ? [field, ...own].find(isFramed) : undefined;
  return framed ?? own.find((ancestor) => !isTiny(ancestor));
}

/** The nearest ancestors that hold no other field. */
function ownAncestorsOf(field: Element): Element[] {
  const ancestors = lineageOf(field).slice(1, WRAPPER_DEPTH + 1);
  const isOther = (other: Element): boolean =>
    other !== field && other.ariaHidden !== 'true' && isShown(other) && !isTiny(other);
  const shared = ancestors.findIndex(
    (ancestor) =>
      ancestor.matches('body, form, main, dialog, [role=dialog]') ||
      [...ancestor.querySelectorAll('input, select, textarea, [role=combobox]')].some(isOther),
  );
  return shared < 0 ? ancestors : ancestors.slice(0, shared);
}

function isFramed(element: Element): boolean {
  if (isTiny(element)) return false;
  const { borderBottomWidth, boxShadow } = getComputedStyle(element);
  return parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';
}
