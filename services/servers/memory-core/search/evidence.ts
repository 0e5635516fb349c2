import type { Collection } from '../../../data/store/collection.ts';
import type { Scored } from '../../../data/store/spec.ts';
import { eq, type Filter } from '../../../data/store/sql.ts';
import { termFinder } from '../../../data/store/term-finder.ts';
import { queryTerms } from '../../../data/store/terms.ts';
import type { MeaningMatch } from '../../../data/store/vector-index.ts';
import type { Kind, Rows } from '../tables.ts';
import { withoutEverydayWords } from './everyday-words.ts';

const MIN_CANDIDATES = 100;
/** Below 1, so that a rare name found by its spelling beats a text that is only similar. */
const MEANING_WEIGHT = 0.8;
/**
 * The extra weight for the vector score when the best keyword match lacks most of the query's
 * words.
 */
const DOUBT_WEIGHT = 1.5;
const MIN_STRENGTH = 0.1;

/** How well each candidate matches a query by itself. */
export interface Evidence extends Omit<MeaningMatch, 'hits'> {
  scores: Map<string, number>;
  /**
   * The best cosine similarity, or 1 without vectors. Unlike `scores`, it is an absolute measure.
   */
  strength: number;
}

export async function gatherEvidence<Name extends Kind>(
  collection: Collection<Rows[Name]>,
  query: string,
  { where, wanted }: { where?: Filter; wanted: number },
): Promise<Evidence> {
  const limit = Math.max(MIN_CANDIDATES, wanted * 2);
  const [keywords, { hits: meanings, ...how }] = await Promise.all([
    collection.matchText(queryTerms(query), { column: 'terms', columns: ['id'], where, limit }),
    withoutEverydayWords(collection, query).then((telling) =>
      collection.matchMeaning(telling, { where, limit }),
    ),
  ]);

  const scores = new Map<string, number>();
  const add = (hits: Scored[], weight: number): void => {
    // Each list is scaled from 1 at its best hit to 0 at its cut-off, because BM25 and cosine have
    // different units.
    const floor = hits[limit - 1]?.score ?? 0;
    const range = (hits[0]?.score ?? 0) - floor;
    for (const { id, score } of hits) {
      const share = range > 0 ? Math.max(0, score - floor) / range : 1;
      scores.set(id, (scores.get(id) ?? 0) + weight * share);
    }
  };
  add(keywords, 1);
  if (meanings.length > 0) {
    const doubt = (1 - (await coverage<Name>(collection, query, keywords[0]?.id))) ** 2;
    add(meanings, MEANING_WEIGHT + DOUBT_WEIGHT * doubt);
  }
  return { ...how, scores, strength: Math.min(1, Math.max(MIN_STRENGTH, meanings[0]?.score ?? 1)) };
}

/** The share of the query's words that a record holds. */
async function coverage<Name extends Kind>(collection: Collection<Rows[Name]>, query: string, id?: string) {
  if (id === undefined) return 0;
  const [row] = await collection.select({ where: eq('id', id), columns: ['terms'] });
  const words = queryTerms(query).split(' ');
  return termFinder(words)(row?.terms ?? '').length / words.length;
}

export function bestFirst(scores: Iterable<[string, number]>): Scored[] {
  return Array.from(scores, ([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}
