// What the host asks the browser's own CSS engine while it works out the cascade.
import { attempt } from '../../core/errors.ts';
import { elementOf, refOf } from '../refs.ts';
import { lineageOf } from '../tree.ts';
import { mention, styleOf } from './causes.ts';
import type { StyleFacts, Substitution } from './types.ts';

/** `declared` are the properties to expand into longhands, and `asked` those whose values are wanted too. */
export function readStyles(ref: string, declared: string[], asked: string[]): StyleFacts {
  const element = elementOf(ref);
  const sheet = new CSSStyleSheet();
  sheet.insertRule('a {}');
  const { style } = sheet.cssRules[0] as CSSStyleRule;
  const expand = (name: string): string[] => {
    style.cssText = '';
    style.setProperty(name, 'inherit');
    return [...style];
  };
  return {
    lineage: lineageOf(element).map((step) => ({
      ref: refOf(step),
      label: mention(step),
      isHtml: step instanceof HTMLElement,
      writingMode: styleOf(step, 'writing-mode'),
      direction: styleOf(step, 'direction'),
    })),
    longhands: Object.fromEntries([...declared, ...asked].map((name) => [name, expand(name)])),
    computed: Object.fromEntries(asked.map((name) => [name, styleOf(element, name)])),
  };
}

/** A value with `var()` always parses, and may turn out to be invalid only once its variables are filled in. */
export function substitute(ref: string, property: string, value: string): Substitution {
  const styles = getComputedStyle(elementOf(ref));
  const variables: Substitution['variables'] = {};
  const fill = (text: string): string | undefined => {
    const start = text.search(/var\(/i);
    if (start === -1) return text;
    let end = start + 4;
    for (let depth = 1; end < text.length && depth > 0; end++)
      depth += Number(text[end] === '(') - Number(text[end] === ')');
    const [written = '', ...fallback] = text.slice(start + 4, end - 1).split(',');
    const name = written.trim();
    const defined = (variables[name] = styles.getPropertyValue(name) || null);
    const filled = defined ?? (fallback.length > 0 ? fill(fallback.join(',')) : undefined);
    const rest = fill(text.slice(end));
    // The spaces keep `var(--n)px` the two tokens that it is.
    return filled === undefined || rest === undefined
      ? undefined
      : `${text.slice(0, start)} ${filled} ${rest}`;
  };
  const filled = fill(value);
  return { variables, isValid: filled !== undefined && CSS.supports(property, filled) };
}

/**
 * For each rule that the browser did not apply, the condition that keeps it from the element, or null if its
 * selector does not match. `conditions` are at-rules such as `@media (width < 600px)`.
 */
export function failingCondition(
  ref: string,
  rules: { selector: string; conditions: string[] }[],
): (string | null)[] {
  const element = elementOf(ref);
  return rules.map(({ selector, conditions }) => {
    if (!attempt(() => element.matches(selector))) return null;
    const failed = conditions.find((condition) => {
      const [kind, ...words] = condition.split(' ');
      if (kind === '@media') return !matchMedia(words.join(' ')).matches;
      return kind === '@supports' && !CSS.supports(words.join(' '));
    });
    // A script cannot evaluate a container query, but nothing else is left to have failed.
    return failed ?? (conditions.filter((condition) => condition.startsWith('@container')).join(' ') || null);
  });
}
