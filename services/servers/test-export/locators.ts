import type { Args, Result } from '../../core/catalog/operations.ts';
import type { SourceText } from './source-text.ts';

export type Effects = Result<'browser', 'click'>;
export type Target = NonNullable<Effects['target']>;

/** Returns the Playwright expression for the page or iframe that holds the element. */
export function scopeOf(page: string, { frames = [] }: Pick<Target, 'frames'>, source: SourceText): string {
  return page + frames.map((frame) => `.frameLocator(${source.string(frame)})`).join('');
}

/** Locates by role and name where possible, because those survive a change of markup. */
export function locatorOf(
  page: string,
  { role, name, nth, css, frames }: Target,
  source: SourceText,
): string {
  const scope = scopeOf(page, { frames }, source);
  if (css) return `${scope}.locator(${source.string(css)})`;
  const isCut = name.endsWith('…');
  const options = isCut ? { name: name.slice(0, -1) } : { name, exact: true };
  return `${scope}.getByRole(${source.string(role)}, ${source.value(options)})${nth === undefined ? '' : `.nth(${nth})`}`;
}

/** Locates the first visible match of a target as an agent gave it. Undefined if only Sightline can find it. */
export function searchOf(
  page: string,
  { role, name, text, css, nth }: Args<'browser', 'wait_for'>['target'],
  source: SourceText,
): string | undefined {
  const words = name ?? text;
  const search =
    (css && `locator(${source.string(css)})`) ??
    (role && `getByRole(${source.string(role)}${words ? `, ${source.value({ name: words })}` : ''})`) ??
    (words && `getByText(${source.string(words)})`);
  return search && `${page}.${search}.filter({ visible: true }).${nth ? `nth(${nth})` : 'first()'}`;
}
