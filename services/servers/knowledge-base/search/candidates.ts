import { eq, type Filter, oneOf } from '../../../data/store/sql.ts';
import type { MeaningMatch } from '../../../data/store/vector-index.ts';
import type { ChunkRow } from '../indexing/rows.ts';
import type { Tables } from '../indexing/tables.ts';
import { searchWords } from './query-words.ts';

const COLUMNS = ['id', 'source', 'type', 'startLine', 'endLine', 'name', 'symbols', 'content'] as const;

export type Passage = Pick<ChunkRow, (typeof COLUMNS)[number]>;

/** What each way of searching found. A score is BM25, or for `meaning` a cosine. */
export interface Evidence extends Omit<MeaningMatch, 'hits'> {
  /** The candidates. Those matched by their text come first, in order of score. */
  passages: Passage[];
  /** The next three maps hold scores by chunk id. */
  text: Map<string, number>;
  names: Map<string, number>;
  meaning: Map<string, number>;
  /** Scores by file path. */
  path: Map<string, number>;
}

const DEPTH = 150;

export async function gatherEvidence(
  { chunks, files }: Tables,
  { query, type, limit }: { query: string; type: string; limit: number },
): Promise<Evidence> {
  const terms = searchWords(query).join(' ');
  const depth = Math.max(DEPTH, limit * 2);
  const shallow = Math.round(depth / 3);
  const search = async (where: Filter | undefined) =>
    Promise.all([
      terms ? chunks.matchText(terms, { column: 'terms', where, limit: depth, columns: COLUMNS }) : [],
      terms ? chunks.matchText(terms, { column: 'nameTerms', where, limit: shallow, columns: COLUMNS }) : [],
      terms ? files.matchText(terms, { column: 'pathTerms', where, limit: depth, columns: ['id'] }) : [],
      chunks.matchMeaning(query, { where, limit: depth }),
    ]);
  const [text, names, path, { hits, ...meaning }] = await search(
    type === 'all' ? undefined : eq('type', type),
  );

  const passages = new Map<string, Passage>([...text, ...names].map((passage) => [passage.id, passage]));
  // A weak vector match can add to a keyword match's score, but is not fetched as a candidate
  // itself.
  const missing = hits
    .slice(0, shallow)
    .map(({ id }) => id)
    .filter((id) => !passages.has(id));
  const rest =
    missing.length > 0 ? await chunks.select({ where: oneOf('id', missing), columns: COLUMNS }) : [];
  return {
    ...meaning,
    passages: [...passages.values(), ...rest],
    text: scoresOf(text),
    names: scoresOf(names),
    meaning: scoresOf(hits),
    path: scoresOf(path),
  };
}

function scoresOf(hits: { id: string; score: number }[]): Map<string, number> {
  return new Map(hits.map(({ id, score }) => [id, score]));
}
