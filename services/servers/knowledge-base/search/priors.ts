import type { Passage } from './candidates.ts';

interface Prior {
  applies(passage: Passage): boolean;
  factor: number;
  /** A query with one of these words is asking for just this kind of passage. */
  unless: RegExp;
}

/** Tests and type declarations repeat the words of an implementation without being it. */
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
 * A query that says "v3" does not want the `v4/` beside `v3/`. A query that names no version treats all alike,
 * since the older version of an API is often still in use.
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

/** How likely a passage of its kind is what the query is after, from 0 to 1. */
export function priorFor(query: string, candidates: Passage[]): (passage: Passage) => number {
  const priors = PRIORS.filter(({ unless }) => !unless.test(query));
  const isOtherVersion = otherVersionTest(query, candidates);
  return (passage) =>
    priors.reduce(
      (product, prior) => product * (prior.applies(passage) ? prior.factor : 1),
      isOtherVersion(passage) ? OTHER_VERSION_FACTOR : 1,
    );
}
