// The order of CSS's cascade, and the words for why one declaration loses to another.
import type { Flow } from '../../../../client/page/inspection/types.ts';
import type { Declaration } from './declarations.ts';
import { isInAll, physicalName } from './properties.ts';

export type Longhands = Record<string, string[] | undefined>;

function bandOf({ kind, important }: Declaration): number {
  if (kind === 'transition') return 6;
  if (kind === 'animation') return 3;
  if (kind === 'browser') return important ? 5 : 0;
  return kind === 'attribute' ? 1 : important ? 4 : 2;
}

/** `!important` reverses the order of trees and of layers. */
function rankOf(declaration: Declaration): number[] {
  const { context, kind, layerRank, order, important } = declaration;
  const sign = important ? -1 : 1;
  return [bandOf(declaration), sign * context, Number(kind === 'inline'), sign * layerRank, order];
}

/** Sorts the strongest first. */
export function byStrength(first: Declaration, second: Declaration): number {
  const [one, other] = [rankOf(first), rankOf(second)];
  return other.map((value, at) => value - (one[at] ?? 0)).find((lead) => lead !== 0) ?? 0;
}

/** The physical longhands that a property stands for. */
export function physicalLonghands(property: string, longhands: Longhands, flow: Flow): string[] {
  return (longhands[property] ?? []).map((longhand) => physicalName(longhand, flow));
}

export function sets(
  { property }: Pick<Declaration, 'property'>,
  longhand: string,
  longhands: Longhands,
  flow: Flow,
): boolean {
  return property === 'all'
    ? isInAll(longhand)
    : physicalLonghands(property, longhands, flow).includes(longhand);
}

const REVERTS = /^revert(?:-layer)?$/;

/** The declaration whose value counts. `revert` and `revert-layer` hand over to a weaker one, if there is one. */
export function winnerOf(strongestFirst: Declaration[]): Declaration | undefined {
  const [first, ...rest] = strongestFirst.filter(({ isValid }) => isValid);
  if (!first || !REVERTS.test(first.value)) return first;
  const isLeft = (other: Declaration): boolean =>
    other.kind === 'browser' ||
    (first.value === 'revert-layer' && (first.kind === 'inline' || other.layerRank < first.layerRank));
  return winnerOf(rest.filter(isLeft)) ?? first;
}

export function whyLost(loser: Declaration, winner: Declaration | undefined): string {
  if (!loser.isValid || !winner) return 'invalid value';
  if (byStrength(loser, winner) < 0)
    return REVERTS.test(loser.value) ? 'it hands over to the winner' : 'reverted';
  if (winner.kind === 'transition' || winner.kind === 'animation') return `the ${winner.kind} overrides it`;
  if (winner.important && !loser.important) return 'the winner is !important';
  if (loser.kind === 'browser') return "the page's styles override the browser's";
  if (loser.kind === 'attribute') return 'any rule overrides an attribute';
  if (winner.kind === 'browser') return "the browser's rule is !important";
  if (winner.context !== loser.context)
    return `a rule from ${winner.important ? 'inside' : 'outside'} the shadow root wins`;
  if (winner.kind === 'inline' && loser.kind !== 'inline') return 'the winner is inline';
  if (winner.layerRank !== loser.layerRank) {
    const name = ({ layer }: Declaration): string => (layer ? `@layer ${layer}` : 'no layer');
    return `layer: ${name(winner)} beats ${name(loser)}${winner.important ? ' when both are !important' : ''}`;
  }
  if (winner.specificity !== loser.specificity)
    return `specificity: ${loser.specificity ?? ''} against ${winner.specificity ?? ''}`;
  if (winner.scope !== loser.scope) return "the winner's @scope is nearer";
  return 'order: the winner comes later';
}
