import { type Effects, locatorOf, scopeOf } from './locators.ts';
import type { SourceText } from './source-text.ts';

const MAX_TEXTS = 5;

/**
 * Matches text that a test cannot rely on: times, dates, random ids, and text that disappeared
 * again.
 */
const FLEETING = /\d:\d\d|\d{4}-\d\d-\d\d|\d\/\d+\/\d|\d{10}|[\da-f]{8}-[\da-f]{4}|\d ?ms\b|\(gone again\)$/i;

/** An element with no text is reported by its label, such as `img "Logo"` or `div.spinner`. */
const LABEL = /^[a-z][a-z\d-]*( ".*"|[#.]\S+)$|^(div|span|svg|img|li|tr|td|input|canvas|iframe|hr)$/;

const STATE = /^([a-z]+) (".*?"): (.+)$/;

/** What must hold after an action, from the effects that it was seen to have. */
export function assertionsOf(page: string, effects: Effects, source: SourceText): string[] {
  const { dom: { added = [], changed = [], states = [] } = {}, navigated, errors = [] } = effects;
  const scope = scopeOf(page, effects.target ?? {}, source);
  const texts = [...changed.map(({ to }) => to), ...added]
    .filter((text) => !FLEETING.test(text) && !LABEL.test(text))
    .map((text) => text.replace(/^…|…$/g, ''));

  return [
    ...errors.map(({ message }) => source.comment(`When recorded, the page reported: ${message}`)),
    ...(navigated && !FLEETING.test(navigated.url)
      ? [`await expect(${page}).toHaveURL(${source.string(navigated.url)});`]
      : []),
    ...[...new Set(texts)]
      .slice(0, MAX_TEXTS)
      .map((text) => `await expect(text(${scope}, ${source.string(text)})).toBeVisible();`),
    ...states.flatMap((state) => stateAssertions(page, state, effects, source)),
  ];
}

function stateAssertions(page: string, state: string, { target }: Effects, source: SourceText): string[] {
  const [, role, quotedName, change = ''] = STATE.exec(state) ?? [];
  // Only the action's target has a known unique locator, so other elements' states are not
  // asserted.
  if (!target || role !== target.role || quotedName !== JSON.stringify(target.name)) return [];

  const value = /^value (".*[^…]"|"")$/.exec(change)?.[1];
  const matchers =
    value === undefined
      ? change.split(', ').flatMap((part) => matcherOf(part))
      : target.select
        ? []
        : [`toHaveValue(${source.string(JSON.parse(value) as string)})`];
  return matchers.map((matcher) => `await expect(${locatorOf(page, target, source)}).${matcher};`);
}

function matcherOf(change: string): string[] {
  if (change === 'checked') return ['toBeChecked()'];
  if (change === 'unchecked') return ['not.toBeChecked()'];
  if (change === 'disabled') return ['toBeDisabled()'];
  const [, name, value] = /^(aria-(?:expanded|pressed|selected|checked))=(true|false)$/.exec(change) ?? [];
  return name && value ? [`toHaveAttribute('${name}', '${value}')`] : [];
}
