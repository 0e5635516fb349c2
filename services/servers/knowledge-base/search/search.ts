import { ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { ProjectIndex } from '../indexing/project-index.ts';
import { awaitCurrent, stillIndexing } from '../indexing/waiting.ts';
import { gatherEvidence } from './candidates.ts';
import { rank, type Ranked } from './rank.ts';

const MAX_QUERY_LENGTH = 10_000;

export type Question = Args<'knowledge-base', 'query_documents'>;

export interface Found {
  passages: Ranked[];
  /** What the caller should know of how they were found. */
  caveats: { mode: 'hybrid' | 'keyword'; note?: string; behind?: string };
}

export async function search(index: ProjectIndex, question: Question, call: Call): Promise<Found> {
  checkQuery(question.query);
  for (let attempt = 1; ; attempt++) {
    const behind = await awaitCurrent(index, call);
    const evidence = await gatherEvidence(await index.tables(), question);
    const passages = rank(question.query, evidence, (source) => index.importersOf(source)).slice(
      0,
      question.limit,
    );
    const outdated = !behind && (await index.isOutdated(passages.map(({ source }) => source)));
    if (outdated && attempt === 1) continue;
    const { mode, note } = evidence;
    return { passages, caveats: { mode, note, behind: outdated ? stillIndexing(index) : behind } };
  }
}

function checkQuery(query: string): void {
  if (!query.trim())
    throw new ToolError('INVALID_ARGUMENT', 'The query is empty.', 'Give a question or a name.');
  if (query.length > MAX_QUERY_LENGTH) {
    throw new ToolError(
      'TOO_LARGE',
      `The query has ${query.length} characters, and the limit is ${MAX_QUERY_LENGTH}.`,
      'Keep the words that matter.',
    );
  }
}
