import type { Collection } from '../../../data/store/collection.ts';
import { isFiller } from '../../../data/store/terms.ts';
import type { Kind, Rows } from '../tables.ts';

const SAMPLE = 200;
const MIN_SAMPLE = 50;
const EVERYDAY_SHARE = 1 / 3;
const READ_CHARACTERS = 2000;

const samples = new WeakMap<object, { count: number; words: Set<string> }>();

/**
 * Drops the words that most memories have, such as the product's name. BM25 discounts them by itself,
 * but in a short query's vector they outweigh what is asked.
 */
export async function withoutEverydayWords<Name extends Kind>(
  collection: Collection<Rows[Name]>,
  query: string,
) {
  const everyday = await everydayWords(collection);
  const rest = query.replace(/(\p{L}+)(['’]s\b)?/gu, (whole, word: string) =>
    everyday.has(word.toLowerCase()) ? '' : whole,
  );
  return (rest.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).some((word) => !isFiller(word)) ? rest : query;
}

/** Sampled again whenever the collection has doubled or halved. */
async function everydayWords<Name extends Kind>(collection: Collection<Rows[Name]>): Promise<Set<string>> {
  const count = await collection.count();
  if (count < MIN_SAMPLE) return new Set();
  const known = samples.get(collection);
  if (known && count < known.count * 2 && count > known.count / 2) return known.words;

  const rows = await collection.select({
    columns: ['terms'],
    limit: SAMPLE,
    offset: Math.max(0, count - SAMPLE),
  });
  const counts = new Map<string, number>();
  for (const { terms } of rows) {
    for (const word of new Set(terms.slice(0, READ_CHARACTERS).split(' ')))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  // Stop words stay in the query, because the embedding model works better on whole sentences.
  const frequent = [...counts.keys()].filter(
    (word) => (counts.get(word) ?? 0) > rows.length * EVERYDAY_SHARE,
  );
  const words = new Set(frequent.filter((word) => !isFiller(word)));
  samples.set(collection, { count, words });
  return words;
}
