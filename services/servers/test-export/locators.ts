import type { Result } from '../../core/catalog/operations.ts';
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
