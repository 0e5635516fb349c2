import { PageError } from '../core/errors.ts';
import {
  type Field,
  isChecked,
  isEditor,
  isField,
  isSecret,
  isToggle,
  labelOf,
  roleOf,
  valueOf,
} from './aria.ts';
import { codeEditorOf, isCodeInput } from './editors.ts';
import { focusedElement, isShown, isWithin, lineageOf, rootsIn, shorten, squash } from './tree.ts';
import type { FieldValue, FillCheck, FillStep } from './types.ts';

/** Inputs that a person sets with a picker or a slider, and cannot paste into. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const TOGGLE_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
export const RANGES = '[role=slider], [role=spinbutton]';
const FIELDS = `input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false]), ${RANGES}, [role=textbox], [role=checkbox], [role=switch]`;

export interface Filling {
  step: FillStep;
  check(): FillCheck;
}

const isCheckable = (element: Element): boolean => isToggle(element) || TOGGLE_ROLES.test(roleOf(element));

/**
 * Finds a target's field: the element itself, a label's control, the enclosing editor, or the only
 * field inside it.
 */
export function findField(element: Element): Element | undefined {
  const isOwn = isField(element) || isEditor(element) || isCheckable(element);
  if (isOwn || element.matches(RANGES)) return element;
  const around =
    element.closest('label')?.control ?? codeEditorOf(element)?.input ?? lineageOf(element).find(isEditor);
  if (around) return around;
  const inside = rootsIn(element).flatMap((root) => [...root.querySelectorAll(FIELDS)]);
  // Widgets keep helpers beside their real field, such as a hidden copy of its value.
  const seen = inside.filter((field) => isShown(field) && field.ariaHidden !== 'true');
  return [inside, seen, seen.filter(isCodeInput)].find(({ length }) => length === 1)?.[0];
}

export function fieldOf(element: Element): Element {
  const field = findField(element);
  if (field) return field;
  const hint = 'For a dropdown, use select_option. To send keys to something else, use type_text.';
  throw new PageError('INVALID_ARGUMENT', `${labelOf(element)} is not a field.`, hint);
}

/**
 * Sets a value with the native setter, bypassing React's, and fires the events that a browser
 * would.
 */
export function setNativeValue(field: Field, value: string): void {
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
  announce(field);
}

export function focus(element: Element): void {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  const focused = focusedElement();
  if (focused && (isWithin(focused, element) || element === document.body)) return;
  const hint = 'A dialog may hold the focus. Otherwise click the element instead.';
  throw new PageError('CONFLICT', `${labelOf(element)} does not take the keyboard focus.`, hint);
}

export function startFilling(field: Element, value: FieldValue): Filling {
  if (field instanceof HTMLSelectElement) return choose(field, [value].flat().map(String));
  if (Array.isArray(value) && field instanceof HTMLInputElement && field.list) return suggest(field, value);
  if (Array.isArray(value)) throw invalid(field, 'takes one value, not a list');
  if (isCheckable(field)) return toggle(field, String(value));
  if (field.matches('[type=file]')) throw invalid(field, 'takes files', 'Use upload_file.');
  if (field.matches('[readonly]')) {
    throw invalid(field, 'is read-only', 'If it opens a picker, click it and choose there.');
  }
  const before = valueOf(field);
  if (before === undefined)
    throw invalid(field, 'is not a field', 'Use click, or type_text to send it keys.');

  const text = String(value);
  const read = (): string => valueOf(field) ?? '';
  const comparable = (held: string): string =>
    isField(field) ? held.replaceAll('\r\n', '\n') : squash(held);
  const check = (): FillCheck => {
    if (!field.isConnected || comparable(read()) === comparable(text)) return { outcome: 'taken' };
    const shown = isSecret(field) ? undefined : shorten(read(), 200);
    return { outcome: read() === before ? 'rejected' : 'altered', value: shown };
  };
  if (field instanceof HTMLInputElement && (PICKED_TYPES.test(field.type) || field.type === 'number')) {
    const trial = Object.assign(document.createElement('input'), { type: field.type, value: text });
    if (text && !trial.value)
      throw invalid(field, `is a ${field.type} input, and cannot hold this value`, FORMATS);
  }
  focus(field);
  if (field instanceof HTMLInputElement && PICKED_TYPES.test(field.type)) {
    setNativeValue(field, text);
    return { step: 'none', check };
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else if (isCodeInput(field)) codeEditorOf(field)?.selectAll?.();
  else getSelection()?.selectAllChildren(field);
  return { step: text ? 'type' : 'delete', check };
}

const FORMATS = 'Write a number as 1.5, a date as 2030-01-31 and a time as 13:45.';

function toggle(field: Element, value: string): Filling {
  if (!/^(true|false|on|off)$/i.test(value)) throw invalid(field, 'takes true or false');
  const wanted = /^(true|on)$/i.test(value);
  const isSet = (): boolean => isChecked(field) === wanted;
  if (!wanted && !isSet() && roleOf(field) === 'radio') {
    throw invalid(field, 'cannot be unchecked by itself', 'Check another radio button of its group.');
  }
  return {
    step: isSet() ? 'none' : 'click',
    check: () =>
      isSet() || !field.isConnected ? { outcome: 'taken' } : { outcome: 'rejected', value: String(!wanted) },
  };
}

function choose(select: HTMLSelectElement, wanted: string[]): Filling {
  if (wanted.length !== 1 && !select.multiple) throw invalid(select, 'takes one option');
  const options = [...select.options];
  const chosen = wanted.map((text) => optionOf(select, options, text));
  select.focus();
  for (const option of options) option.selected = chosen.includes(option);
  announce(select);
  const isSet = (): boolean => !select.isConnected || chosen.every(({ selected }) => selected);
  return {
    step: 'none',
    check: () => (isSet() ? { outcome: 'taken' } : { outcome: 'rejected', value: valueOf(select) }),
  };
}

/** Chooses from a `<datalist>`, whose popup belongs to the browser. */
function suggest(input: HTMLInputElement, wanted: string[]): Filling {
  const options = [...(input.list?.options ?? [])];
  if (wanted.length !== 1) throw invalid(input, 'takes one option');
  return startFilling(input, optionOf(input, options, wanted[0] ?? '').value);
}

function optionOf(field: Element, options: HTMLOptionElement[], text: string): HTMLOptionElement {
  const option =
    options.find(({ label }) => squash(label) === squash(text)) ??
    options.find(({ value }) => value === text) ??
    options.find(({ label }) => squash(label).toLowerCase() === squash(text).toLowerCase());
  if (option && !option.matches(':disabled')) return option;
  const labels = options
    .filter((other) => !other.matches(':disabled'))
    .map(({ label, value }) => label || value);
  const problem = option ? `has the option "${text}" disabled` : `has no option "${text}"`;
  throw invalid(field, problem, `Its options: ${shorten(labels.join(', '), 1000)}.`);
}

function announce(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function invalid(
  field: Element,
  problem: string,
  hint = 'Check the target and the value.',
): PageError {
  return new PageError('INVALID_ARGUMENT', `${labelOf(field)} ${problem}.`, hint);
}
