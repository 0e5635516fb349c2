import { codeEditorOf, hasEditContext, isCodeInput } from './editors.ts';
import { hooks } from './hooks.ts';
import { isShown, lineageOf, shorten, squash, textOf } from './tree.ts';

const NAMED_BY_CONTENT = /^(button|link|heading|cell|option|tab|menuitem)$/;
const ARIA_STATES = ['checked', 'pressed', 'selected', 'expanded', 'current', 'invalid', 'busy', 'sort'];

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export const isField = (element: Element): element is Field => element.matches('input, textarea, select');

export const isToggle = (element: Element): element is HTMLInputElement =>
  element.matches('input[type=checkbox], input[type=radio]');

export const isEditor = (element: Element): element is HTMLElement =>
  element instanceof HTMLElement &&
  (hasEditContext(element) || (element.isContentEditable && !element.parentElement?.isContentEditable));

/** Whether this is a hidden checkbox or radio button that the user operates through its label. */
export const isBehindLabel = (element: Element): boolean =>
  element instanceof HTMLInputElement &&
  isToggle(element) &&
  !isShown(element) &&
  [...(element.labels ?? [])].some(isShown);

export const isPresented = (element: Element): boolean => isShown(element) || isBehindLabel(element);

const onceSecret = new WeakSet<Element>();

/** A password stays a secret after the page's "show password" has made its field plain text. */
export function isSecret(element: Element): boolean {
  if (element.matches('input[type=password], input[autocomplete$=-password]')) onceSecret.add(element);
  return onceSecret.has(element);
}

/** A header or footer inside one of these is not a landmark of the page. */
const SECTIONS = 'article, aside, main, nav, section';

export function roleOf(element: Element): string {
  const isEdge = element.localName === 'header' || element.localName === 'footer';
  if (isEdge && !element.role && element.closest(SECTIONS)) return 'generic';
  const role = hooks.accessibility
    ? hooks.accessibility.getRole(element)
    : (element.role ?? element.localName);
  if (element.localName === 'td' && !element.role && /grid$/.test(element.closest('table')?.role ?? ''))
    return 'gridcell';
  if (role && role !== 'presentation' && role !== 'none') return role === 'image' ? 'img' : role;
  if (element instanceof HTMLInputElement) return element.type === 'file' ? 'button' : 'textbox';
  if (element.localName === 'iframe') return 'iframe';
  if (element.localName === 'p') return 'paragraph';
  const mayEdit = element.hasAttribute('contenteditable') || hasEditContext(element);
  return mayEdit && isEditor(element) ? 'textbox' : 'generic';
}

export function nameOf(element: Element, role = roleOf(element)): string {
  const isPlain = element.childElementCount === 0 && !element.shadowRoot && !isField(element);
  // The full algorithm reads styles, which is too slow for the thousands of buttons in a table.
  if (isPlain && NAMED_BY_CONTENT.test(role) && !element.matches('[aria-label], [aria-labelledby], [id]')) {
    const text = squash(element.textContent);
    if (text) return text;
  }
  if (isBehindLabel(element)) {
    const labels = [...((element as HTMLInputElement).labels ?? [])];
    return squash(element.ariaLabel ?? labels.map((label) => textOf(label, 200)).join(' '));
  }
  const name = hooks.accessibility
    ? hooks.accessibility.computeAccessibleName(element, { computedStyleSupportsPseudoElements: true })
    : (element.ariaLabel ?? (isField(element) ? element.labels?.[0]?.textContent : ''));
  return squash(name || (element.getAttribute('placeholder') ?? ''));
}

export function isDisabled(element: Element): boolean {
  return lineageOf(element).some((step) => step.matches(':disabled:not(fieldset), [aria-disabled=true]'));
}

export function isChecked(element: Element): boolean {
  if (isToggle(element)) return element.checked;
  return element.matches('[aria-checked=true], [aria-pressed=true]');
}

/** What a field holds, or undefined for any other element. */
export function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map(({ label }) => label).join(', ');
  }
  if (element instanceof HTMLInputElement && element.files) {
    return [...element.files].map(({ name }) => name).join(', ');
  }
  if (isToggle(element) || element.matches('input:is([type=button], [type=submit], [type=reset])')) return;
  if (isCodeInput(element)) return codeEditorOf(element)?.text();
  if (isField(element)) return element.value;
  return isEditor(element) ? element.innerText : undefined;
}

export function statesOf(element: Element, maxValueLength = 200): string[] {
  const states = ARIA_STATES.flatMap((state) => {
    const value = element.getAttribute(`aria-${state}`);
    if (value === 'false') return state === 'expanded' ? 'collapsed' : [];
    return value ? (value === 'true' ? state : `${state}=${shorten(value, 20)}`) : [];
  });
  if (isToggle(element) && element.checked) states.push('checked');
  if (element.matches('summary')) states.push(element.matches('[open] > *') ? 'expanded' : 'collapsed');
  if (element.matches(':disabled, [aria-disabled=true]')) states.push('disabled');
  if (element.matches('input[readonly], textarea[readonly]')) states.push('readonly');
  const value = valueOf(element) ?? element.getAttribute('aria-valuenow');
  if (value)
    states.push(isSecret(element) ? 'filled' : `value=${JSON.stringify(shorten(value, maxValueLength))}`);
  return [...new Set(states)];
}

/** Returns a short description of an element, such as `button "Save"` or `div#backdrop`. */
export function labelOf(element: Element): string {
  const role = roleOf(element);
  const name = shorten(nameOf(element, role), 60) || textOf(element, 40);
  const [className] = element.classList;
  const id = element.getAttribute('id');
  const tag = element.localName + (id ? `#${id}` : className ? `.${className}` : '');
  const kind = role === 'generic' || !name ? shorten(tag, 60) : role;
  return name ? `${kind} ${JSON.stringify(name)}` : kind;
}
