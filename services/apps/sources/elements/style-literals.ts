// Finds a declaration in the template literals of scripts, where web components and CSS-in-JS keep their styles.
import { type Declaration, declarationsOf, parseSheet, selectorKey, textKey } from './declarations.ts';
import { styleBlocksOf, type WrittenDeclaration } from './style-sources.ts';

const FILLED_IN = 'filled-in';

/** The declarations of each literal that reads as CSS, or as HTML with a `<style>`. */
export function literalsIn(path: string, source: string): WrittenDeclaration[][] {
  let linesBefore = 0;
  return source.split('`').flatMap((part, index) => {
    const offset = linesBefore;
    linesBefore += part.split('\n').length - 1;
    if (index % 2 === 0 || !part.includes(':')) return [];
    const text = part.replace(/\$\{[^${}]*\}/g, (filling) => FILLED_IN + filling.replace(/[^\n]/g, ''));
    return (text.includes('<style') ? styleBlocksOf(text) : [text]).map((css) =>
      declarationsOf(parseSheet(css)).map((each) => ({ ...each, path, line: each.line + offset })),
    );
  });
}

/** Undefined unless just one literal fits, since nothing else ties a sheet to the script that made it. */
export function findInLiterals(
  wanted: Declaration,
  compiled: Declaration[],
  literals: WrittenDeclaration[][],
): WrittenDeclaration | undefined {
  const keyOf = ({ selectors }: Declaration): string => selectors.map(selectorKey).join();
  const rule = compiled.filter((each) => each.ruleLine === wanted.ruleLine && keyOf(each) === keyOf(wanted));
  const isSame = (written: Declaration, made: Declaration): boolean =>
    written.property === made.property &&
    (written.value.includes(FILLED_IN) || textKey(written.value) === textKey(made.value));
  const named = literals
    .flat()
    .filter((each) => keyOf(each) === keyOf(wanted) && each.property === wanted.property);
  // The browser rewrites the values of a constructed sheet, so they only choose between several.
  const bySelector = named.length > 1 ? named.filter((each) => isSame(each, wanted)) : named;
  // CSS-in-JS makes up the selector, so all of the literal's own declarations must be in the rule.
  const byContent = literals.flatMap((literal) => {
    const own = literal.filter(({ selectors, atRules }) => selectors.length + atRules.length === 0);
    const isWhole = own.length > 1 && own.every((each) => rule.some((made) => isSame(each, made)));
    return isWhole ? own.filter((each) => isSame(each, wanted)) : [];
  });
  const [found, other] = named.length > 0 ? bySelector : byContent;
  return other ? undefined : found;
}
