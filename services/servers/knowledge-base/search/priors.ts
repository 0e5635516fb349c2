import type { Passage } from './candidates.ts';

interface Prior {
  applies(passage: Passage): boolean;
  factor: number;
  /** A query with one of these words is asking for just this kind of passage. */
  unless: RegExp;
}

/** Tests and type declarations rank lower, because they repeat the words of the implementation. */
const PRIORS: Prior[] = [
  {
    applies: ({ type }) => type === 'test',
    factor: 0.3,
    unless: /\b(tests?|tested|specs?|fixtures?|mocks?)\b/i,
  },
  {
    applies: ({ source }) => /\.d\.[cm]?ts$|\.pyi$/.test(source),
    factor: 0.7,
    unless: /\b(types?|typings?|declarations?)\b/i,
  },
];

const OTHER_VERSION_FACTOR = 0.5;

/**
 * Finds passages in another version's folder, such as `v4/` when the query says "v3". If the query
 * names no version, all are treated alike, because older versions are often still in use.
 */
function otherVersionTest(query: string, candidates: Passage[]): (passage: Passage) => boolean {
  const named = new Set(query.toLowerCase().match(/\bv\d+\b/g));
  const folderOf = ({ source }: Passage) => {
    const match = /(?<=^|\/)v\d+(?=\/)/i.exec(source);
    return match
      ? [{ parent: source.slice(0, match.index), isNamed: named.has(match[0].toLowerCase()) }]
      : [];
  };
  const parents = new Set(
    candidates.flatMap(folderOf).flatMap(({ parent, isNamed }) => (isNamed ? [parent] : [])),
  );
  return (passage) => folderOf(passage).some(({ parent, isNamed }) => !isNamed && parents.has(parent));
}

/** Returns a factor from 0 to 1 for how likely the query is to want each kind of passage. */
export function priorFor(query: string, candidates: Passage[]): (passage: Passage) => number {
  const priors = PRIORS.filter(({ unless }) => !unless.test(query));
  const isOtherVersion = otherVersionTest(query, candidates);
  return (passage) =>
    priors.reduce(
      (product, prior) => product * (prior.applies(passage) ? prior.factor : 1),
      isOtherVersion(passage) ? OTHER_VERSION_FACTOR : 1,
    );
}
