// Flattens the rules that the browser matched into declarations, each with its rank in the cascade.
import type { Protocol } from 'devtools-protocol';
import type { SheetPosition } from '../../../apps/sources/elements/types.ts';

type Style = Protocol.CSS.CSSStyle;
type RuleMatch = Protocol.CSS.RuleMatch;

export type Kind = 'browser' | 'attribute' | 'rule' | 'inline' | 'animation' | 'transition';

export interface Declaration {
  kind: Kind;
  /** The selector that matched, with the rules around it written in, or words for what has none. */
  selector: string;
  property: string;
  value: string;
  important: boolean;
  isValid: boolean;
  /** Higher for a tree further out: a rule for `::part()` is above the element's own, and one for `:host` below. */
  context: number;
  /** Undefined outside any `@layer`. */
  layer?: string;
  /** Rises with the layers' order. */
  layerRank: number;
  specificity?: string;
  scope?: string;
  /** The `@media` and `@container` rules around it. */
  conditions?: string;
  /** The browser lists rules from the weakest to the strongest, as if none were important. */
  order: number;
  /** The same for all the declarations of one rule. */
  rule: object;
  sheetId?: string;
  position?: SheetPosition;
}

export interface Matched {
  rules?: RuleMatch[];
  inline?: Style;
  attributes?: Style;
  animations?: Protocol.CSS.CSSAnimationStyle[];
  transitions?: Style;
  keyframes?: Protocol.CSS.CSSKeyframesRule[];
}

export function declarationsOf({
  rules = [],
  inline,
  attributes,
  animations = [],
  transitions,
  keyframes = [],
}: Matched): Declaration[] {
  const all: Declaration[] = [];
  const add = (
    style: Style | undefined,
    shared: Pick<Declaration, 'kind' | 'selector'> & Partial<Declaration>,
  ): void => {
    for (const each of style ? propertiesOf(style) : [])
      all.push({ context: 0, layerRank: 0, rule: style ?? {}, ...each, ...shared, order: all.length });
  };
  add(attributes, { kind: 'attribute', selector: 'an HTML attribute' });
  let [layerRank, lastLayer] = [0, ''];
  for (const match of rules) {
    const {
      layers = [],
      origin,
      style,
      scopes,
      media = [],
      containerQueries = [],
      startingStyles = [],
    } = match.rule;
    if (startingStyles.length > 0) continue;
    // Layers without names are told apart by where they are written.
    const layerId = JSON.stringify(
      layers.map(({ text, range, styleSheetId }) => text || [styleSheetId, range]),
    );
    if (layerId !== lastLayer) [layerRank, lastLayer] = [layerRank + 1, layerId];
    const { selector, specificity } = selectorOf(match);
    const conditions = [
      ...media.map(({ text }) => `@media ${text}`),
      ...containerQueries.map((query: { text: string }) => `@container ${query.text}`),
    ];
    add(style, {
      kind: origin === 'user-agent' ? 'browser' : 'rule',
      selector,
      specificity,
      context: contextOf(selector),
      layer:
        layers.length > 0
          ? layers
              .map(({ text }) => text || '(anonymous)')
              .reverse()
              .join('.')
          : undefined,
      layerRank,
      scope: scopes?.[0]?.text,
      conditions: conditions.join(' ') || undefined,
    });
  }
  add(inline, { kind: 'inline', selector: 'the style attribute', position: undefined, sheetId: undefined });
  for (const { name, style } of animations) {
    const start = all.length;
    add(style, {
      kind: 'animation',
      selector: name ? `@keyframes ${name}` : 'an animation that a script started',
    });
    const frames = keyframes.findLast(({ animationName }) => animationName.text === name)?.keyframes ?? [];
    const written = frames.flatMap((frame) => propertiesOf(frame.style));
    for (const animated of all.slice(start)) {
      const frame = written.findLast(
        ({ property }) => animated.property === property || animated.property.startsWith(`${property}-`),
      );
      [animated.sheetId, animated.position] = [frame?.sheetId, frame?.position];
    }
  }
  add(transitions, { kind: 'transition', selector: 'a running transition' });
  return all;
}

/** The browser lists what is written, with its range, and then the longhands that it made of that. */
function propertiesOf({ cssProperties, styleSheetId }: Style) {
  const written = cssProperties.filter(({ range }) => range);
  return (written.length > 0 ? written : cssProperties)
    .filter(({ disabled, value, name }) => !disabled && (value !== '' || name.startsWith('--')))
    .map(({ name, value, important = false, parsedOk = true, range }) => ({
      property: name.startsWith('--') ? name : name.toLowerCase(),
      value: (important ? value.replace(/!\s*important\s*$/i, '') : value).replace(/\s+/g, ' ').trim(),
      important,
      isValid: parsedOk,
      sheetId: styleSheetId,
      position: range && { line: range.startLine, column: range.startColumn },
    }));
}

function selectorOf({ rule, matchingSelectors }: RuleMatch): Pick<Declaration, 'selector' | 'specificity'> {
  const weight = ({ specificity: { a, b, c } = { a: 0, b: 0, c: 0 } }: Protocol.CSS.Value): number =>
    a * 1e6 + b * 1e3 + c;
  const [best] = rule.selectorList.selectors
    .filter((_, index) => matchingSelectors.includes(index))
    .sort((first, second) => weight(second) - weight(first));
  // Declarations that stand directly in a nested at-rule have no selector of their own, and are given their parent's.
  const parents = (rule.nestingSelectors ?? []).slice(best?.range ? 0 : 1);
  const selector = parents.reduce((inner, outer) => {
    const parent = outer.includes(',') ? `:is(${outer})` : outer;
    if (!inner) return parent;
    return inner.includes('&') ? inner.replaceAll('&', () => parent) : `${parent} ${inner}`;
  }, best?.text ?? rule.selectorList.text);
  const { a, b, c } = best?.specificity ?? {};
  return { selector, specificity: best?.specificity && [a, b, c].join() };
}

function contextOf(selector: string): number {
  if (selector.includes('::part(')) return 1;
  if (selector.includes('::slotted(')) return -1;
  return /^:host(?:-context)?(?:\((?:[^()]|\([^()]*\))*\))?$/.test(selector) ? -2 : 0;
}
