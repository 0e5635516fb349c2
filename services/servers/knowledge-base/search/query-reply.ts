import { plural } from '../../../base/text/text.ts';
import { fitItems, NOTE_TOKENS, tokensOf } from '../../../base/text/token-budget.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import { excerptsFor } from './excerpt.ts';
import type { Found } from './search.ts';

export const NOTHING_FOUND = 'Nothing in the project matches. Try other words, or another type.';

/** Neo.mjs's knowledge base returns scores as strings, and its callers expect the same here. */
export function formatScore(score: number): string {
  return (score * 100).toFixed(1);
}

export function queryReply(
  query: string,
  { passages, caveats }: Found,
  maxTokens: number,
): Result<'knowledge-base', 'query_documents'> {
  const topResult = passages[0]?.source;
  if (topResult === undefined) return { results: [], message: NOTHING_FOUND, ...caveats };

  const excerptOf = excerptsFor(query);
  const all = passages.map((passage) => {
    const { source, startLine, endLine, score, type, name, id } = passage;
    return {
      source,
      startLine,
      endLine,
      score: formatScore(score),
      type,
      name: name || undefined,
      ...excerptOf(passage),
      id,
    };
  });
  const results = fitItems(all, maxTokens, NOTE_TOKENS + tokensOf({ topResult, ...caveats }));
  const missing = all.length - results.length;
  const more =
    missing > 0 ? `${plural(missing, 'weaker result')} did not fit. Raise maxTokens for more.` : undefined;
  return { topResult, results, ...caveats, more };
}
