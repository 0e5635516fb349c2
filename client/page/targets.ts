import { PageError } from '../core/errors.ts';
import { isOfAnotherFrame } from '../core/ids.ts';
import { isPresented, isSecret, nameOf, roleOf, statesOf } from './aria.ts';
import { hooks } from './hooks.ts';
import { mayBeNamed } from './name-filter.ts';
import { elementOf, refOf } from './refs.ts';
import { isIgnored, linesOf, rootElement, rootsIn, shorten, squash, textOf } from './tree.ts';
import type { Detail, Locator, Match, Matches, Target } from './types.ts';

/** With at most this many candidates, computing every accessible name is affordable. */
const MANY = 100;

/** The tags that can have a role with no `role` attribute. Other roles are looked for on every element. */
const TAGS_OF_ROLE: Record<string, string> = {
  button: 'button, input, summary',
  link: 'a, area',
  textbox: 'input, textarea, [contenteditable]',
  checkbox: 'input',
  radio: 'input',
  combobox: 'input, select',
  heading: 'h1, h2, h3, h4, h5, h6',
  row: 'tr',
  cell: 'td',
  gridcell: 'td',
  listitem: 'li',
};
const NAMEABLE =
  'a, button, input, select, textarea, summary, option, img, h1, h2, h3, h4, h5, h6, td, th, fieldset, table, [role], [aria-label], [aria-labelledby], [title]';

const fold = (text: string): string => squash(text).toLowerCase();
const compact = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

interface Search {
  elements: Element[];
  exact: boolean;
  hidden: number;
  /** The hidden candidates, before their names are tested. */
  unseen: Element[];
}

/** The visible elements that match every field. An exact name or text wins over a partial one. */
export function search(target: Target): Search {
  const { role, name, text } = target;
  const all = candidatesOf(target);
  if (!role && name === undefined && text === undefined && !target.css) {
    return { elements: all, exact: true, hidden: 0, unseen: [] };
  }
  const ofRole = (element: Element): boolean => !role || roleOf(element) === role;
  let likely = (name === undefined ? all : all.filter(mayBeNamed(name))).filter(ofRole);
  // A name can also come from a style sheet, which the quick test does not see.
  if (likely.length === 0 && all.length <= MANY) likely = all.filter(ofRole);
  const withText = text === undefined ? likely : holdersOf(text, likely, !role && !target.css && !name);
  const hidden = new Set(withText.filter((element) => !isPerceivable(element, target)));
  let elements = withText.filter((element) => !hidden.has(element));
  let exact = true;

  const narrow = (wanted: string, read: (element: Element) => string): void => {
    const values = elements.map(read);
    const keep = (test: (value: string) => boolean) => elements.filter((_, at) => test(values[at] ?? ''));
    const [asWritten, folded] = [squash(wanted), fold(wanted)];
    let found = keep((value) => value === asWritten);
    if (found.length === 0) found = keep((value) => fold(value) === folded);
    exact &&= found.length > 0;
    elements = found.length > 0 ? found : keep((value) => fold(value).includes(folded));
  };
  if (name !== undefined) narrow(name, nameOf);
  if (text !== undefined) narrow(text, (element) => shownText(element));
  const couldMatch = (element: Element): boolean =>
    name === undefined || compact(element.textContent + (element.ariaLabel ?? '')).includes(compact(name));
  return { elements, exact, hidden: [...hidden].filter(couldMatch).length, unseen: [...hidden] };
}

export function findMatches(target: Target, limit: number, detail?: Detail): Matches {
  const { elements, exact, hidden } = search(target);
  return {
    total: elements.length,
    elements: elements.slice(0, limit).map((element) => matchOf(element, detail)),
    exact,
    hidden,
  };
}

export function matchOf(element: Element, detail?: Detail): Match {
  const role = roleOf(element);
  const name = shorten(nameOf(element, role), 200);
  return {
    ref: refOf(element),
    role,
    name,
    text: (name ? '' : textOf(element, 200)) || undefined,
    states: statesOf(element).join(' ') || undefined,
    componentId: hooks.componentIdOf?.(element, detail),
  };
}

/**
 * `isUnique` skips the search for duplicates, when the caller found the element by this role and
 * name.
 */
export function locatorOf(element: Element, isUnique: boolean): Locator {
  const role = roleOf(element);
  const name = nameOf(element, role);
  const locator: Locator = { role, name: shorten(name, 200), secret: isSecret(element) || undefined };
  if (element.localName === 'select') locator.select = true;
  if (role === 'generic' || !name) return { ...locator, css: selectorOf(element) };
  const twins = isUnique ? [] : search({ role, name }).elements;
  return twins.length > 1 ? { ...locator, nth: twins.indexOf(element) } : locator;
}

export function selectorOf(element: Element): string {
  const id = element.getAttribute('id');
  if (id) return `#${CSS.escape(id)}`;
  const parent = element.parentElement;
  if (!parent || element === document.body) return element.localName;
  const position = [...parent.children].indexOf(element) + 1;
  return `${selectorOf(parent)} > ${element.localName}:nth-child(${position})`;
}

function candidatesOf({ ref, componentId, role, name, text, css }: Target): Element[] {
  if (componentId && isOfAnotherFrame(componentId)) return [];
  const scopes = ref ? [elementOf(ref)] : componentId ? elementsOfComponent(componentId) : undefined;
  if (scopes && !role && name === undefined && text === undefined && !css) return scopes;

  const tags = role && Object.hasOwn(TAGS_OF_ROLE, role) ? `${TAGS_OF_ROLE[role] ?? ''}, [role]` : undefined;
  const selector = css ?? tags ?? (name !== undefined && !role ? NAMEABLE : '*');
  try {
    return (scopes ?? [rootElement() ?? []].flat()).flatMap((scope) => [
      ...(scope.matches(selector) ? [scope] : []),
      ...rootsIn(scope).flatMap((root) => [...root.querySelectorAll(selector)]),
    ]);
  } catch {
    throw new PageError('INVALID_ARGUMENT', `${selector} is not a CSS selector.`, 'For text, use "text".');
  }
}

function elementsOfComponent(id: string): Element[] {
  // A Neo.mjs component lives in a worker, and gives its id to its element.
  const element = document.getElementById(id);
  return element ? [element] : (hooks.elementsOf?.(id) ?? []);
}

/** Finds the candidates that contain a text. With `innermost`, their ancestors are left out. */
function holdersOf(text: string, candidates: Element[], innermost: boolean): Element[] {
  const wanted = compact(text);
  const holders = candidates.filter(
    (element) => !isIgnored(element) && compact(ownText(element)).includes(wanted),
  );
  if (!innermost) return holders;
  const parents = new Set(
    holders.map((holder) => holder.parentElement ?? (holder.parentNode as ShadowRoot).host),
  );
  return holders.filter((holder) => !parents.has(holder));
}

function ownText(element: Element): string {
  if (element.matches('input[type=submit], input[type=button]')) return (element as HTMLInputElement).value;
  return (element.shadowRoot?.textContent ?? '') + element.textContent;
}

function shownText(element: Element): string {
  return element.matches('input, option') ? squash(ownText(element)) : linesOf(element).join(' ');
}

function isPerceivable(element: Element, { role }: Target): boolean {
  // A file input is often hidden behind a styled button, and is still the thing to give files to.
  if (element.matches('input[type=file]')) return true;
  return isPresented(element) && !(role && element.closest('[aria-hidden=true], [inert]'));
}
