import type { Collection } from '../../store/collection.ts';
import type { Scored } from '../../store/spec.ts';
import type { Filter } from '../../store/sql.ts';
import { queryTerms } from '../../store/terms.ts';
import type { MeaningMatch } from '../../store/vector-index.ts';
import type { Kind, Rows } from '../tables.ts';
import { withoutEverydayWords } from './everyday-words.ts';

const MIN_CANDIDATES = 100;
/** Below 1, so that a rare name found by its spelling beats a text that is only similar. */
const MEANING_WEIGHT = 0.8;
const MIN_STRENGTH = 0.1;

/** How well each candidate matches a query by itself. */
export interface Evidence extends Omit<MeaningMatch, 'hits'> {
  scores: Map<string, number>;
  /** The best similarity of meaning, or 1 without vectors. The scores only compare candidates. */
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
    // Scaled from the best down to where the list was cut, since BM25 and cosine share no unit.
    const floor = hits[limit - 1]?.score ?? 0;
    const range = (hits[0]?.score ?? 0) - floor;
    for (const { id, score } of hits) {
      const share = range > 0 ? Math.max(0, score - floor) / range : 1;
      scores.set(id, (scores.get(id) ?? 0) + weight * share);
    }
  };
  add(keywords, 1);
  add(meanings, MEANING_WEIGHT);
  return { ...how, scores, strength: Math.min(1, Math.max(MIN_STRENGTH, meanings[0]?.score ?? 1)) };
}

export function bestFirst(scores: Iterable<[string, number]>): Scored[] {
  return Array.from(scores, ([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}
