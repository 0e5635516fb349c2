import type { Args, Result } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import { MASK } from '../../core/secrets/secrets.ts';
import type { Effects, Target } from './locators.ts';

const MAX_TEXTS = 5;
const MAX_REMOVED = 2;
const MAX_ROWS = 2;

/** Matches text that a test cannot rely on: times, dates, random ids, and text that disappeared again. */
const FLEETING = /\d:\d\d|\d{4}-\d\d-\d\d|\d\/\d+\/\d|\d{10}|[\da-f]{8}-[\da-f]{4}|\d ?ms\b|\(gone again\)$/i;

/** An element with no text is reported by its label, such as `img "Logo"` or `div.spinner`. */
const LABEL = /^[a-z][a-z\d-]*( ".*"|[#.]\S+)$|^(div|span|svg|img|li|tr|td|input|canvas|iframe|hr)$/;

const STATE = /^([a-z]+) (".*?"): (.+)$/;

/** Code whose result differs from one run to the next. */
const UNSTABLE_CODE = /\b(performance|Date|Temporal|random|crypto|timeStamp)\b/;

export interface TextCheck {
  kind: 'text';
  /** A whole line or phrase. An ellipsis at either end stands for more text there. */
  text: string;
  isShown: boolean;
  frames?: string[];
}

export interface ElementCheck {
  kind: 'value' | 'checked' | 'disabled' | 'attribute' | 'style';
  target: Target | Args<'browser', 'inspect_element'>['target'];
  /** The attribute or the CSS property. */
  name?: string;
  expected: string | boolean;
}

/** One thing that must hold in the page. */
export type Check = TextCheck | ElementCheck | { kind: 'url'; url: string };

export const isReliable = (text: string): boolean => !FLEETING.test(text) && !LABEL.test(text) && text !== '';

/** The texts that an action brought onto the screen. */
export function textsShownBy({ dom = {} }: Partial<Effects> = {}): string[] {
  const { added = [], changed = [], rows = [] } = dom;
  const texts = [
    ...changed.map(({ to }) => to),
    ...added,
    ...rows.flatMap(({ first }) => first.slice(0, MAX_ROWS)),
  ];
  return [...new Set(texts)].filter(isReliable);
}

export const textsRemovedBy = ({ dom }: Partial<Effects> = {}): string[] =>
  (dom?.removed ?? []).filter(isReliable);

export function textChecks(
  texts: string[],
  isShown: boolean,
  { target }: Partial<Effects> = {},
): TextCheck[] {
  return [...new Set(texts)]
    .slice(0, MAX_TEXTS)
    .map((text) => ({ kind: 'text', text, isShown, frames: target?.frames }));
}

export function urlChecks({ navigated }: Partial<Effects>): Check[] {
  return navigated && !FLEETING.test(navigated.url) ? [{ kind: 'url', url: navigated.url }] : [];
}

/** What must hold after an action. `broken` is what it did before the fix, and what differs from that comes first. */
export function checksOfAction(effects: Effects, broken?: Effects): Check[] {
  const before = textsShownBy(broken);
  const shown = textsShownBy(effects).sort((a, b) => Number(before.includes(a)) - Number(before.includes(b)));
  // Text that left one place may still be in another, so it is asserted only if nothing else can be.
  const removed = shown.length === 0 ? textsRemovedBy(effects).slice(0, MAX_REMOVED) : [];
  // A menu or a dialog may hide the control that opened it from the search by role.
  const { opened, states: all = [] } = effects.dom ?? {};
  const states = opened
    ? []
    : all.filter((state) => shown.length === 0 || !state.includes('aria-expanded=true'));
  return [
    ...urlChecks(effects),
    ...textChecks(shown, true, effects),
    ...textChecks(removed, false, effects),
    ...states.flatMap((state) => stateChecks(state, effects)),
  ];
}

/** What a read found, as far as a test can look for the same. */
export function checksOfRead({ tool, arguments: args, result }: JournalEntry): Check[] {
  if (tool === 'find_elements') {
    const { total, elements } = result as Result<'browser', 'find_elements'>;
    return total === 1 ? textChecks([elements[0]?.text ?? ''].filter(isReliable), true) : [];
  }
  const { target: asked, styles: names = [] } = args as Args<'browser', 'inspect_element'>;
  // The journal keeps only the start of a long result.
  const { element = '', styles } = result as Partial<Result<'browser', 'inspect_element'>>;
  const [, role, name] = /^([a-z]+) "([^"]+)"/.exec(element) ?? [];
  const target = (asked.ref ?? asked.componentId) ? role && name && { role, name } : asked;
  return names.flatMap((property) => {
    const expected = styles?.[property]?.value;
    return target && expected ? { kind: 'style', target, name: property, expected } : [];
  });
}

/** The result of an `evaluate`, if another run must give the same. */
export function stableResultOf({ arguments: args, result: reply }: JournalEntry): unknown {
  const { result } = reply as { result?: unknown };
  const text = String(result);
  const isPlain = ['string', 'number', 'boolean'].includes(typeof result) && text.search(MASK) === -1;
  const isMeasured =
    FLEETING.test(text) || /\.\d{5}/.test(text) || UNSTABLE_CODE.test(String(args.expression));
  return isPlain && !isMeasured ? result : undefined;
}

function stateChecks(state: string, { target }: Effects): ElementCheck[] {
  const [, role, quotedName, change = ''] = STATE.exec(state) ?? [];
  // Only the action's target has a known unique locator, so other elements' states are not asserted.
  if (!target || role !== target.role || quotedName !== JSON.stringify(target.name)) return [];

  const value = /^value (".*[^…]"|"")$/.exec(change)?.[1];
  if (value !== undefined)
    return target.select ? [] : [{ kind: 'value', target, expected: JSON.parse(value) as string }];
  return change.split(', ').flatMap((part): ElementCheck[] => {
    if (part === 'checked' || part === 'unchecked')
      return [{ kind: 'checked', target, expected: part === 'checked' }];
    if (part === 'disabled') return [{ kind: 'disabled', target, expected: true }];
    const [, name, expected] = /^(aria-(?:expanded|pressed|selected|checked))=(true|false)$/.exec(part) ?? [];
    return expected ? [{ kind: 'attribute', target, name, expected }] : [];
  });
}
