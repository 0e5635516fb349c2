import { type Field, isSecret, isToggle, labelOf, valueOf } from '../aria.ts';
import { isShown, isWithin, shorten } from '../tree.ts';
import type { MutationLog } from './mutation-log.ts';
import { heldBy, type Survey } from './survey.ts';

/** Attributes that say what state a control is in, or what it shows. */
const MEANINGFUL =
  /^(aria-(checked|pressed|selected|expanded|current|invalid|sort|valuenow|disabled|label)|disabled|open|readonly|src|type|placeholder)$/;
/** Classes that follow the pointer, the focus or an animation. */
const INCIDENTAL_CLASS = /hover|focus|enter|leave|animat|ripple|touched|dirty|pristine|scroll|lock/i;
/** From this many elements with the same change, they are counted and not named. */
const FEWEST_COUNTED = 4;

export interface StateChange {
  element: Element;
  text: string;
}

export function changedFields({ values }: Survey): Field[] {
  const changed: Field[] = [];
  values.forEach((before, field) => heldBy(field) !== before && field.isConnected && changed.push(field));
  return changed;
}

/** A styled control keeps a hidden input for its form, and shows its state in its own attributes. */
export function fieldChanges(survey: Survey): StateChange[] {
  const isOnScreen = (field: Field): boolean =>
    field.ariaHidden !== 'true' &&
    [field, ...(field.labels ?? []), ...(field.type === 'file' ? [document.body] : [])].some(isShown);
  return changedFields(survey)
    .filter(isOnScreen)
    .map((element) => ({ element, text: describeValue(element) }));
}

function describeValue(field: Field): string {
  if (isToggle(field)) return field.indeterminate ? 'mixed' : field.checked ? 'checked' : 'unchecked';
  if (isSecret(field)) return field.value ? 'filled' : 'emptied';
  return `value ${JSON.stringify(shorten(valueOf(field) ?? '', 100))}`;
}

/** The changed attributes of the elements that pass, or only those of them that `isTold` lets through. */
export function attributeChanges(
  log: MutationLog,
  passes: (element: Element) => boolean,
  isTold: (element: Element, name: string, change: string) => boolean = () => true,
): StateChange[] {
  const changes: StateChange[] = [];
  for (const [element, old] of log.oldAttributes) {
    if (!passes(element)) continue;
    const told = [...old].flatMap(([name, before]) => {
      const change = describeAttribute(name, before, element.getAttribute(name));
      return change && isTold(element, name, change) ? change : [];
    });
    if (told.length > 0) changes.push({ element, text: told.join(', ') });
  }
  return changes;
}

/** Libraries change classes all over a page. One says something where the action was, or on the page as a whole. */
export function isNoticeable(
  near: Element | undefined,
  element: Element,
  name: string,
  change: string,
): boolean {
  if (name !== 'class' && name !== 'data-theme') return MEANINGFUL.test(name);
  const isAtAction = element === document.documentElement || (near !== undefined && isWithin(near, element));
  return isAtAction && change.length < 40 && !INCIDENTAL_CLASS.test(change);
}

function describeAttribute(name: string, before: string | null, after: string | null): string | undefined {
  if (before === after) return undefined;
  if (name === 'class') return describeClasses(before?.match(/\S+/g) ?? [], after?.match(/\S+/g) ?? []);
  if (name === 'style' && !before && !after) return undefined;
  return after === null ? `no ${name}` : after ? `${name}=${shorten(after, 60)}` : name;
}

function describeClasses(old: string[], now: string[]): string | undefined {
  const changes = [
    ...now.filter((name) => !old.includes(name)).map((name) => `+${name}`),
    ...old.filter((name) => !now.includes(name)).map((name) => `-${name}`),
  ];
  return changes.length > 0 ? `class ${changes.join(' ')}` : undefined;
}

export const stateText = ({ element, text }: StateChange): string =>
  `${element === document.documentElement ? 'html' : labelOf(element)}: ${text}`;

/** Gives one entry for many elements with the same change. The element acted on keeps its own, and comes first. */
export function groupStates(changes: StateChange[], near: Element | undefined): (() => string)[] {
  const groups = new Map<string, StateChange[]>();
  for (const change of changes) {
    const key = change.element === near ? '' : `${change.element.localName} ${change.text}`;
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return [...groups]
    .sort(([first], [second]) => Number(second === '') - Number(first === ''))
    .flatMap(([key, group]) => {
      const [first] = group;
      if (!first || !key || group.length < FEWEST_COUNTED)
        return group.map((change) => () => stateText(change));
      return () => `${labelOf(first.element)} and ${group.length - 1} more: ${first.text}`;
    });
}
