import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { eqIfGiven } from '../../../data/store/sql.ts';
import type { MemoryCore } from '../memory-core.ts';
import { memoryView, summaryView } from '../views.ts';
import { bestFirst, type Evidence, gatherEvidence } from './evidence.ts';
import { excerpted } from './excerpts.ts';
import { rankInContext } from './ranking.ts';

const MAX_QUERY_CHARACTERS = 20_000;

export function searchTools(core: MemoryCore) {
  return {
    async query_raw_memories({ query, nResults, sessionId }, call) {
      requireQuery(query);
      const archive = await core.archiveOf(call);
      const options = { where: eqIfGiven('sessionId', sessionId), wanted: nResults };
      const evidence = await gatherEvidence<'memories'>(await archive.current('memories'), query, options);
      const ranked = await rankInContext(archive, evidence.scores, nResults);
      const hits = ranked.map(({ row, score }) => ({
        ...memoryView(row),
        ...relevance(score, ranked[0]?.score, evidence),
      }));
      return reply(
        query,
        evidence,
        hits,
        excerpted(hits, ['prompt', 'thought', 'response'], query, call.maxTokens),
      );
    },

    async query_summaries({ query, nResults, category }, call) {
      requireQuery(query);
      const archive = await core.archiveOf(call);
      const options = { where: eqIfGiven('category', category), wanted: nResults };
      const evidence = await gatherEvidence<'summaries'>(await archive.current('summaries'), query, options);
      const ranked = bestFirst(evidence.scores);
      const rows = await archive.get(
        'summaries',
        ranked.map(({ id }) => id),
      );
      const hits = rows.slice(0, nResults).map((row) => ({
        ...summaryView(row),
        ...relevance(evidence.scores.get(row.id) ?? 0, ranked[0]?.score, evidence),
      }));
      return reply(query, evidence, hits, excerpted(hits, ['summary'], query, call.maxTokens));
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}

function requireQuery(query: string): void {
  if (!query.trim()) throw new ToolError('INVALID_ARGUMENT', 'The query is blank.', 'Say what to look for.');
  if (query.length <= MAX_QUERY_CHARACTERS) return;
  throw new ToolError(
    'TOO_LARGE',
    `The query is over ${MAX_QUERY_CHARACTERS} characters.`,
    'Ask in a sentence.',
  );
}

function relevance(score: number, best: number | undefined, { strength }: Evidence) {
  const distance = Number((1 - strength * (best ? score / best : 1)).toFixed(3));
  return { distance, relevanceScore: Number((1 / (1 + distance)).toFixed(6)) };
}

function reply<Hit>(
  query: string,
  { mode, note }: Evidence,
  hits: Hit[],
  fitted: { items: Hit[]; isCut: boolean },
) {
  const { items: results, isCut } = fitted;
  const notes = [
    note,
    results.length < hits.length && `Showing ${results.length} of ${hits.length}.`,
    isCut && 'Cut to fit; a larger maxTokens gives more.',
  ];
  return { query, count: results.length, results, mode, note: notes.filter(Boolean).join(' ') || undefined };
}
