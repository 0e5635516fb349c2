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
import { focusedElement, isWithin, rootsIn, shorten, squash } from './tree.ts';
import type { FieldValue, FillCheck, FillStep } from './types.ts';

/** Inputs that a person sets with a picker or a slider, and cannot paste into. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
const TOGGLE_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const FIELDS = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';

export interface Filling {
  step: FillStep;
  check(): FillCheck;
}

const isCheckable = (element: Element): boolean => isToggle(element) || TOGGLE_ROLES.test(roleOf(element));

/** The field that a target stands for: itself, a label's control, or the only one in a wrapper. */
export function fieldOf(element: Element): Element {
  if (isField(element) || isEditor(element) || isCheckable(element)) return element;
  const control = element.closest('label')?.control;
  const [only, other] = rootsIn(element).flatMap((root) => [...root.querySelectorAll(FIELDS)]);
  const field = control ?? (other ? undefined : only);
  if (field) return field;
  const hint = 'For a custom dropdown, click it and then its option.';
  throw new PageError('INVALID_ARGUMENT', `${labelOf(element)} is not a field.`, hint);
}

/** Sets a value past the setter that React puts on a field, and tells the page as a browser would. */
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
  if (Array.isArray(value)) throw invalid(field, 'takes one value, not a list');
  if (isCheckable(field)) return toggle(field, String(value));
  if (field.matches('[type=file]')) throw invalid(field, 'takes files', 'Use upload_file.');
  if (field.matches('[readonly]')) throw invalid(field, 'is read-only');
  const before = valueOf(field);
  if (before === undefined) throw invalid(field, 'is not a field', 'Use click.');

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
  else getSelection()?.selectAllChildren(field);
  return { step: text ? 'type' : 'delete', check };
}

const FORMATS = 'Write a number as 1.5, a date as 2030-01-31 and a time as 13:45.';

function toggle(field: Element, value: string): Filling {
  if (!/^(true|false|on|off)$/i.test(value)) throw invalid(field, 'takes true or false');
  const wanted = /^(true|on)$/i.test(value);
  const isSet = (): boolean => isChecked(field) === wanted;
  return {
    step: isSet() ? 'none' : 'click',
    check: () =>
      isSet() || !field.isConnected ? { outcome: 'taken' } : { outcome: 'rejected', value: String(!wanted) },
  };
}

function choose(select: HTMLSelectElement, wanted: string[]): Filling {
  if (wanted.length !== 1 && !select.multiple) throw invalid(select, 'takes one option');
  const options = [...select.options];
  const chosen = wanted.map((text) => {
    const option =
      options.find(({ label }) => squash(label) === squash(text)) ??
      options.find(({ value }) => value === text) ??
      options.find(({ label }) => squash(label).toLowerCase() === squash(text).toLowerCase());
    if (option && !option.matches(':disabled')) return option;
    const labels = options.filter((other) => !other.matches(':disabled')).map(({ label }) => label);
    const problem = option ? `has the option "${text}" disabled` : `has no option "${text}"`;
    throw invalid(select, problem, `Its options: ${shorten(labels.join(', '), 1000)}.`);
  });
  select.focus();
  for (const option of options) option.selected = chosen.includes(option);
  announce(select);
  const isSet = (): boolean => !select.isConnected || chosen.every(({ selected }) => selected);
  return {
    step: 'none',
    check: () => (isSet() ? { outcome: 'taken' } : { outcome: 'rejected', value: valueOf(select) }),
  };
}

function announce(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

function invalid(field: Element, problem: string, hint = 'Check the target and the value.'): PageError {
  return new PageError('INVALID_ARGUMENT', `${labelOf(field)} ${problem}.`, hint);
}
