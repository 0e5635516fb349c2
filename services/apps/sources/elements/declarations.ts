// Reads the declarations of a style sheet, whether it is the browser's CSS or the Sass or Less that it came from.
import { LRUCache } from 'lru-cache';
import postcss, { type AtRule, type Container, type Root, type Rule } from 'postcss';
import scss from 'postcss-scss';

const MAX_SELECTORS = 200;
const MAX_CACHED_CHARACTERS = 4_000_000;

const compiled = new LRUCache<string, Declaration[]>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: (_, text) => text.length + 100,
});

export interface Declaration {
  /** The selectors of its rule, with the rules around it written in. */
  selectors: string[];
  /** The at-rules around it, outermost first, such as `@media print`. */
  atRules: string[];
  /** For `@include` and `@apply`, which bring in declarations, the at-rule's name with its `@`. */
  property: string;
  value: string;
  important: boolean;
  /** Both count from 1. */
  line: number;
  column: number;
  ruleLine: number;
}

/** Undefined for a text that cannot be parsed. */
export function parseSheet(text: string, isSass = false): Root | undefined {
  try {
    return (isSass ? scss : postcss).parse(text, { map: false });
  } catch {
    return undefined;
  }
}

/** In the order of the text. `@import` and its kin are listed too, with no selectors. */
export function declarationsOf(
  container: Container | undefined,
  selectors: string[] = [],
  atRules: string[] = [],
  ruleLine = 0,
): Declaration[] {
  return (container?.nodes ?? []).flatMap((node): Declaration[] => {
    const { line = 0, column = 0 } = node.source?.start ?? {};
    const shared = { selectors, atRules, line, column, ruleLine };
    if (node.type === 'decl')
      return [{ ...shared, property: node.prop, value: node.value, important: node.important === true }];
    if (node.type === 'rule') return declarationsOf(node, nest(node, selectors), atRules, line);
    if (node.type !== 'atrule') return [];
    const own = { ...shared, property: `@${node.name}`, value: node.params, important: false };
    return node.nodes ? declarationsOf(node, selectors, [...atRules, preludeOf(node)], ruleLine) : [own];
  });
}

/** The declarations of a sheet that the browser has. A library's sheet is large, and each call meets it again. */
export function compiledDeclarations(text: string): Declaration[] {
  const declarations = compiled.get(text) ?? declarationsOf(parseSheet(text));
  compiled.set(text, declarations);
  return declarations;
}

function preludeOf({ name, params }: AtRule): string {
  return `@${name.toLowerCase()} ${params.replace(/\s+/g, ' ')}`;
}

function nest(rule: Rule, parents: string[]): string[] {
  if (parents.length === 0) return rule.selectors;
  return parents
    .flatMap((parent) =>
      rule.selectors.map((own) =>
        own.includes('&') ? own.replaceAll('&', () => parent) : `${parent} ${own}`,
      ),
    )
    .slice(0, MAX_SELECTORS);
}

/** Leaves out what scoped styles and CSS modules add to a selector, and the differences of formatting. */
export function selectorKey(selector: string): string {
  return selector
    .replace(/\[data-v-[\da-z-]+\]|:where\(\.svelte-\w+\)|\.svelte-\w+|::v-deep|>>>/g, '')
    .replace(/:(deep|slotted|global|local)\(((?:[^()]|\([^()]*\))*)\)/g, (_, kind: string, inner: string) =>
      kind === 'deep' ? ` ${inner}` : inner,
    )
    .replace(/([.#])_([\w-]{1,200}?)_[\da-z]{3,6}_\d+(?![\w-])/g, '$1$2')
    .replace(/["']/g, '')
    .replaceAll('::', ':')
    .replace(/\s+/g, ' ')
    .replace(/ ?([>+~,]) ?/g, '$1')
    .trim();
}

export const textKey = (text: string): string =>
  text
    .replace(/[\s"']/g, '')
    .replace(/\b0\./g, '.')
    .toLowerCase();

/** The declarations under `@media`, `@container` or `@supports`, which the browser lists only while they apply. */
export function conditionalDeclarations(text: string): Declaration[] {
  if (!/@(?:media|container|supports)/i.test(text)) return [];
  return compiledDeclarations(text).filter(
    ({ atRules, selectors, property }) =>
      selectors.length > 0 &&
      !property.startsWith('@') &&
      atRules.some((rule) => /^@(?:media|container|supports) /.test(rule)) &&
      atRules.every((rule) => /^@(?:media|container|supports|layer) /.test(rule)),
  );
}
