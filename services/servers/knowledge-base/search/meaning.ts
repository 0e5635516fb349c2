import type { Evidence, Passage } from './candidates.ts';

/**
 * Shorter passages are discounted, because their vectors mostly reflect the path and name, which
 * the keyword score already counts.
 */
const FULL_LENGTH = 600;
const PASSAGES_PER_FILE = 3;

/**
 * How close each passage is to the query in meaning, from 0 to 1. One cosine from a small model is noisy, so
 * half of the score comes from the best few passages of the same file.
 */
export function meaningScorer({ passages, meaning }: Evidence): (passage: Passage) => number {
  const similarityOf = spread(meaning);
  const ownScore = ({ id, content }: Passage): number =>
    similarityOf(id) * Math.min(1, content.length / FULL_LENGTH);

  const scoresByFile = new Map<string, number[]>();
  for (const passage of passages) {
    scoresByFile.set(passage.source, [...(scoresByFile.get(passage.source) ?? []), ownScore(passage)]);
  }
  const fileScores = new Map([...scoresByFile].map(([source, scores]) => [source, sumOfBest(scores)]));
  const bestFileScore = Math.max(...fileScores.values(), Number.MIN_VALUE);
  const bestOwnScore = Math.max(...passages.map(ownScore), Number.MIN_VALUE);
  return (passage) =>
    (ownScore(passage) / bestOwnScore + (fileScores.get(passage.source) ?? 0) / bestFileScore) / 2;
}

function sumOfBest(scores: number[]): number {
  const best = scores.toSorted((a, b) => b - a).slice(0, PASSAGES_PER_FILE);
  return best.reduce((sum, score) => sum + score, 0);
}

/** Cosines crowd into a narrow band that differs by model, so the band is stretched to run from 0 to 1. */
function spread(cosines: Map<string, number>): (id: string) => number {
  const low = Math.min(...cosines.values());
  const range = Math.max(...cosines.values()) - low;
  return (id) => (range > 0 ? ((cosines.get(id) ?? low) - low) / range : Number(cosines.has(id)));
}
