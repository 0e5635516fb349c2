import { type Field, isField, isSecret, isToggle, labelOf, valueOf } from '../aria.ts';
import { isShown, lineageOf, parentOf, shorten } from '../tree.ts';
import type { MutationLog } from './mutation-log.ts';
import { lazily } from './report.ts';
import { heldBy, type Survey } from './survey.ts';
import type { TextDiff } from './text-diff.ts';

/** Attributes that say what state a control is in, or what it shows. */
const MEANINGFUL =
  /^(aria-(checked|pressed|selected|expanded|current|invalid|sort|valuenow|disabled)|disabled|open|readonly|src|type)$/;
/** These follow from another change that is told: one tab is selected in place of another, or an error goes. */
const IMPLIED = /^(no aria-(current|invalid|sort)|aria-(current|invalid|selected)=false|aria-sort=none)$/;
/** Classes that follow the pointer, the focus or an animation. */
const INCIDENTAL_CLASS = /hover|focus|enter|leave|animat|ripple|touched|dirty|pristine|scroll|lock/i;
/** A class is told on the target and on this many elements around it, such as its row. */
const CLASS_DEPTH = 3;
/** From this many elements with the same change, they are counted and not named. */
const FEWEST_COUNTED = 4;

export interface StateContext {
  log: MutationLog;
  survey: Survey;
  diff: TextDiff;
  near: Element | undefined;
  isBrief: boolean;
}

interface StateChange {
  element: Element;
  text: string;
}

/** The attributes of an element that changed, each with the words for its change. */
type Changed = [name: string, text: string][];

export function changedFields({ values }: Survey): Field[] {
  const changed: Field[] = [];
  values.forEach((before, field) => heldBy(field) !== before && field.isConnected && changed.push(field));
  return changed;
}

/** New values of fields, and new attributes: all of them in a full report, the noticeable ones in a brief one. */
export function describeStates(context: StateContext, isNewScreen: boolean): (() => string)[] {
  const { survey, near, isBrief } = context;
  const fields = changedFields(survey)
    .filter(isOnScreen)
    .map((element) => ({ element, text: describeValue(element) }));
  if (!isBrief) return lazily([...fields, ...attributeChanges(context)], stateText);

  const around = new Set([...lineageOf(near).slice(0, CLASS_DEPTH + 1), document.documentElement]);
  around.delete(document.body);
  const noticeable = attributeChanges(context, (element, changed) => {
    const meaningful = changed.filter(
      ([name, text]) =>
        MEANINGFUL.test(name) && !IMPLIED.test(text) && !(name === 'aria-valuenow' && isField(element)),
    );
    if (isNewScreen) return meaningful.filter(([name]) => name !== 'aria-current');
    if (meaningful.length > 0 || !around.has(element)) return meaningful.map(plainly);
    return changed.filter(
      ([name, text]) =>
        /^(class|data-theme|aria-label)$/.test(name) && text.length < 40 && !INCIDENTAL_CLASS.test(text),
    );
  });
  return grouped([...fields, ...noticeable], near);
}

/** Every attribute that changed, for an action that shows no other result. */
export function describeRestyling(context: StateContext): (() => string)[] {
  return grouped(attributeChanges(context), context.near);
}

/** A styled control keeps a hidden input for its form, and shows its state in its own attributes. */
function isOnScreen(field: Field): boolean {
  if (field.ariaHidden === 'true') return false;
  return field.type === 'file' || isShown(field) || [...(field.labels ?? [])].some(isShown);
}

function describeValue(field: Field): string {
  if (isToggle(field)) return field.indeterminate ? 'mixed' : field.checked ? 'checked' : 'unchecked';
  if (isSecret(field)) return field.value ? 'filled' : 'emptied';
  return `value ${JSON.stringify(shorten(valueOf(field) ?? '', 100))}`;
}

function attributeChanges(
  { log, diff: { isStable } }: StateContext,
  select: (element: Element, changed: Changed) => Changed = (_, changed) => changed,
): StateChange[] {
  const changes: StateChange[] = [];
  for (const [element, old] of log.oldAttributes) {
    const changed = [...old].flatMap(([name, before]): Changed => {
      const text = describeAttribute(name, before, element.getAttribute(name));
      return text ? [[name, text]] : [];
    });
    const told = select(element, changed);
    // The input of a styled switch is transparent, and still carries its state.
    if (told.length > 0 && isStable(isField(element) && isShown(element) ? parentOf(element) : element)) {
      changes.push({ element, text: [...new Set(told.map(([, text]) => text))].join(', ') });
    }
  }
  return changes;
}

function plainly([name, text]: Changed[number]): Changed[number] {
  if (!name.endsWith('disabled')) return [name, text];
  return [name, /^no |=false$/.test(text) ? 'enabled' : 'disabled'];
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

const stateText = ({ element, text }: StateChange): string =>
  `${element === document.documentElement ? 'html' : labelOf(element)}: ${text}`;

/** Gives one entry for many elements with the same change. The element acted on keeps its own, and comes first. */
function grouped(changes: StateChange[], near: Element | undefined): (() => string)[] {
  const groups = new Map<string, StateChange[]>();
  for (const change of changes) {
    if (change.element === near) continue;
    const key = `${change.element.localName} ${change.text}`;
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  const others = [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first || group.length < FEWEST_COUNTED) return lazily(group, stateText);
    return () => `${labelOf(first.element)} and ${group.length - 1} more: ${first.text}`;
  });
  return [
    ...lazily(
      changes.filter(({ element }) => element === near),
      stateText,
    ),
    ...others,
  ];
}
