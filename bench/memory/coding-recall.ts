import { readFileSync } from 'node:fs';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { type Half, HALVES, mean, ndcg } from '../support/relevance.ts';
import type { Row } from '../support/row.ts';
import { type MemoryCall, untilEmbedded, withHost } from './host.ts';

interface CodingMemories {
  memories: { id: string; sessionId: string; prompt: string; thought: string; response: string }[];
  questions: { question: string; evidence: string[]; half: Half }[];
}

const { memories, questions } = JSON.parse(
  readFileSync(new URL('coding-memories.json', import.meta.url), 'utf8'),
) as CodingMemories;

/** Measures search over model-written memories of work on a web shop. Vectors must add to what keywords find. */
export async function codingRecallRows(): Promise<Row[]> {
  const keywords = await withHost({}, async ({ connect }) => rankEvidence(await connect()));
  const fused = await withHost(WITH_MODEL, async ({ connect }) => rankEvidence(await connect()));
  const recall = (ranks: number[]): number => ranks.filter((rank) => rank >= 0).length / ranks.length;

  return Object.entries({ 'NDCG@10': ndcg, 'recall@10': recall }).flatMap(([metric, score]) =>
    HALVES.map((half) => {
      const meanOf = (all: number[][]): number =>
        mean(all.filter((_, index) => questions[index]?.half === half).map(score));
      return {
        figure: `Coding memories, ${metric}, ${half} half, fused`,
        measured: meanOf(fused).toFixed(3),
        target: `above keywords alone (${meanOf(keywords).toFixed(3)})`,
        met: meanOf(fused) > meanOf(keywords),
      };
    }),
  );
}

/** For each question, the places of its evidence among the first ten results. */
async function rankEvidence(call: MemoryCall): Promise<number[][]> {
  const storedIds = new Map<string, string>();
  for (const { id, ...memory } of memories) storedIds.set(id, (await call('add_memory', memory)).id);
  await untilEmbedded(call);

  const ranks: number[][] = [];
  for (const { question, evidence } of questions) {
    const { results } = await call('query_raw_memories', { query: question, nResults: 10 });
    ranks.push(evidence.map((name) => results.findIndex(({ id }) => id === storedIds.get(name))));
  }
  return ranks;
}
