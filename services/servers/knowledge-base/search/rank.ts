import { stemmer } from 'stemmer';
import { queryTerms, searchTerms } from '../../../data/store/terms.ts';
import type { Evidence, Passage } from './candidates.ts';
import { meaningScorer } from './meaning.ts';
import { priorFor } from './priors.ts';
import { searchWords, wordFinder } from './query-words.ts';

export type Ranked = Passage & { score: number };

const WEIGHTS = {
  /** These two weights scale the scores that are added to the BM25 score of a passage's text. */
  names: 0.5,
  path: 0.6,
  /** These three are added to the keyword score, which is scaled so that the best is 1. */
  fileName: 0.3,
  meaning: 0.3,
  definition: 1,
  /** The share that a file gains each time the number of its importers doubles. */
  importers: 0.1,
  siblings: 0.2,
  repeat: 0.5,
};
/**
 * The importer bonus is capped, so that a file which everything imports does not win every query.
 */
const MAX_IMPORTERS = 15;

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const LOOKS_LIKE_CODE = /[_$]|.\p{Lu}\p{Ll}|\p{Ll}\p{Lu}/u;

/** Best first. */
export function rank(query: string, evidence: Evidence, importersOf: (source: string) => number): Ranked[] {
  const { passages, text, names, path } = evidence;
  const keywordScores = passages.map(
    ({ id, source }) =>
      (text.get(id) ?? 0) + WEIGHTS.names * (names.get(id) ?? 0) + WEIGHTS.path * (path.get(source) ?? 0),
  );
  const bestKeywordScore = Math.max(...keywordScores, Number.MIN_VALUE);
  const meaningOf = meaningScorer(evidence);
  // The fewer of the query's words the keyword matches contain, the more weight moves to the vector
  // score.
  const doubt = evidence.meaning.size > 0 ? (1 - coverage(query, evidence)) ** 2 : 0;
  const defines = definitionTest(query);
  const namesFile = fileNameTest(query);
  const priorOf = priorFor(query, passages);

  const scored = passages.map((passage, index) => {
    const keywords = (keywordScores[index] ?? 0) / bestKeywordScore;
    const words = keywords + WEIGHTS.fileName * namesFile(passage.source);
    const relevance =
      (1 - doubt) * words +
      (WEIGHTS.meaning + doubt) * meaningOf(passage) +
      WEIGHTS.definition * defines(passage);
    const importance =
      1 + WEIGHTS.importers * Math.log2(1 + Math.min(importersOf(passage.source), MAX_IMPORTERS));
    return { ...passage, score: relevance * importance * priorOf(passage) };
  });
  return acrossFiles(scored.sort(byScore)).sort(byScore);
}

function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || a.source.localeCompare(b.source) || a.startLine - b.startLine;
}

/**
 * Returns the largest share of the query's words found in any of the top keyword matches. A low
 * share suggests that the question uses other words than the code, so the matches are accidental.
 */
function coverage(query: string, { passages, text }: Evidence): number {
  const words = queryTerms(query).split(' ');
  const find = wordFinder(words);
  const best = passages.filter(({ id }) => text.has(id)).slice(0, 10);
  return (
    Math.max(0, ...best.map(({ source, content }) => find(`${source} ${content}`).length)) / words.length
  );
}

/** Scores from 0 to 1 how much of a file's name appears in the query. */
function fileNameTest(query: string): (source: string) => number {
  const said = new Set(searchWords(query).map(stemmer));
  return (source) => {
    const name =
      /(?:^|\/)([^/]*(?=\/(?:index|mod|__init__)(?:\.[^/]*)?$)|[^/.]*(?=(?:\.[^/]*)?$))/.exec(source)?.[1] ??
      '';
    const words = searchTerms(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).split(' ');
    return (words.filter((word) => said.has(stemmer(word))).length / words.length) ** 2;
  };
}

/**
 * Scores passages that define a symbol in the query, since the definition is usually wanted more
 * than its uses.
 */
function definitionTest(query: string): (passage: Passage) => number {
  const words = query.match(IDENTIFIER) ?? [];
  const isOneName = !/\s/.test(query.trim());
  const wanted = isOneName ? words.slice(-1) : words.filter((word) => LOOKS_LIKE_CODE.test(word));
  const strength = isOneName ? 1 : 0.25;
  const loosely = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

  return ({ symbols }) => {
    const defined = wanted.length > 0 && symbols ? symbols.split('\n') : [];
    if (wanted.some((name) => defined.includes(name))) return strength;
    return wanted.some((name) => defined.map(loosely).includes(loosely(name))) ? strength / 2 : 0;
  };
}

/**
 * Raises the best passage of a file that has several good ones, because that file is more likely to
 * be relevant. Its other passages are lowered, so that one file does not fill the list.
 */
function acrossFiles(sorted: Ranked[]): Ranked[] {
  const files = new Map<string, { best: Ranked; count: number }>();
  for (const passage of sorted) {
    const file = files.get(passage.source);
    if (!file) files.set(passage.source, { best: passage, count: 1 });
    else {
      file.best.score += (WEIGHTS.siblings * passage.score) / 2 ** (file.count - 1);
      passage.score *= WEIGHTS.repeat ** file.count++;
    }
  }
  return sorted;
}
