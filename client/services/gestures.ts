import { PageError } from '../core/errors.ts';
import { fieldOf, focus, startFilling } from '../page/fields.ts';
import { reach, requireEnabled } from '../page/reach.ts';
import { enter } from '../page/work/work.ts';
import { MASK, refuseMask } from '../core/secrets.ts';
import type { Bag } from '../values/kinds.ts';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';
const EVENT_CLASSES: [RegExp, new (type: string, init: Bag) => Event][] = [
  [/^pointer|^click$|^contextmenu$/, PointerEvent],
  [/^mouse|click$/, MouseEvent],
  [/^drag|^drop$/, DragEvent],
  [/^key/, KeyboardEvent],
  [/^wheel$/, WheelEvent],
];

/**
 * Dispatches the whole sequence of events that a browser would, because an app may listen for any
 * of them.
 */
export async function perform(target: Element, type: string, options: Bag): Promise<void> {
  enter('action');
  switch (type) {
    case 'click':
    case 'dblclick':
      click(target, type === 'click' ? 1 : 2, options);
      return;
    case 'hover':
    case 'mouseover':
    case 'mouseenter':
      hover(target, { ...pointAt(target), ...options });
      return;
    case 'input':
    case 'change':
    case 'type':
      await fill(fieldOf(target), options);
      return;
    case 'keydown':
      press(target, options);
      return;
    case 'focus':
      focus(target);
      return;
    case 'blur':
      if (target instanceof HTMLElement) target.blur();
      return;
    case 'submit':
      formOf(target).requestSubmit();
      return;
    default:
      if (type === 'scroll') target.scrollTo(options);
      fire(target, type, options);
  }
}

/** False if the app prevented the default. */
function fire(target: Element, type: string, options: Bag): boolean {
  const Kind = EVENT_CLASSES.find(([pattern]) => pattern.test(type))?.[1] ?? CustomEvent;
  const init = { bubbles: !/(enter|leave)$/.test(type), cancelable: true, composed: true, view: window };
  return target.dispatchEvent(
    new Kind(type, { ...init, pointerType: 'mouse', pointerId: 1, isPrimary: true, ...options }),
  );
}

function pointAt(target: Element): Bag {
  const { x, y } = reach(target);
  return { clientX: x, clientY: y };
}

function hover(target: Element, options: Bag): void {
  for (const phase of ['over', 'enter', 'move']) {
    for (const device of ['pointer', 'mouse']) fire(target, device + phase, options);
  }
}

function click(target: Element, times: number, given: Bag): void {
  requireEnabled(target);
  const options = { ...pointAt(target), ...given };
  hover(target, options);
  for (let detail = 1; detail <= times; detail++) {
    const down = { ...options, detail, buttons: 1, width: 1, height: 1, pressure: 0.5 };
    const sendsMouseEvents = fire(target, 'pointerdown', down);
    if (!sendsMouseEvents || fire(target, 'mousedown', down)) target.closest<HTMLElement>(FOCUSABLE)?.focus();
    fire(target, 'pointerup', { ...options, detail });
    if (sendsMouseEvents) fire(target, 'mouseup', { ...options, detail });
    fire(target, 'click', { ...options, detail });
  }
  if (times === 2) fire(target, 'dblclick', { ...options, detail: 2 });
}

async function fill(field: Element, options: Bag): Promise<void> {
  const value = options.value ?? options.text ?? options.data ?? options.checked;
  if (value == null) {
    throw new PageError('INVALID_ARGUMENT', 'There is nothing to type.', 'Pass the text as options.value.');
  }
  if (value === MASK) refuseMask();
  requireEnabled(field);
  const text = Array.isArray(value)
    ? value.map(String)
    : typeof value === 'string'
      ? value
      : JSON.stringify(value);
  const filling = startFilling(field, text);
  if (filling.step === 'click') click(field, 1, {});
  else if (filling.step !== 'none') {
    edit(filling.step === 'type' ? 'insertText' : 'delete', String(text));
    fire(field, 'change', {});
  }
  // This lets the next render run, which resets a controlled field if the app rejects the value.
  await Promise.resolve();
  if (filling.check().outcome === 'rejected') {
    throw new PageError(
      'APP_ERROR',
      'The field did not keep the value.',
      'The app may refuse it, or have no change handler.',
    );
  }
}

function press(target: Element, options: Bag): void {
  if (target instanceof HTMLElement) target.focus();
  const key = typeof options.key === 'string' ? options.key : '';
  if (!fire(target, 'keydown', options) || options.ctrlKey || options.metaKey || options.altKey) return;
  if (key === 'Backspace') edit('delete');
  else if (target.matches('button, a[href], summary') && (key === 'Enter' || key === ' '))
    fire(target, 'click', {});
  else if (key === 'Enter' && target instanceof HTMLInputElement) target.form?.requestSubmit();
  else if (key === 'Enter') edit('insertLineBreak');
  else if (/^.$/u.test(key)) edit('insertText', key);
}

/**
 * Only `execCommand` lets a script edit as a keyboard does, with the caret, `maxlength` and real
 * input events.
 */
function edit(command: string, text?: string): void {
  (document as { execCommand(command: string, showUi: false, text?: string): boolean }).execCommand(
    command,
    false,
    text,
  );
}

function formOf(target: Element): HTMLFormElement {
  const form = target.closest('form') ?? target.querySelector('form');
  if (form) return form;
  throw new PageError('INVALID_ARGUMENT', 'The target is not in a form.', 'Click its button instead.');
}
