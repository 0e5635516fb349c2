/** The ranking is tuned on one half of each of our own query sets. The other half only checks the result. */
export const HALVES = ['tuning', 'held-out'] as const;

export type Half = (typeof HALVES)[number];

/** NDCG with binary gain. `ranks` has each target's place in the results, from 0, or -1 if it is missing. */
export function ndcg(ranks: number[]): number {
  const gain = (places: number[]): number => places.reduce((sum, place) => sum + 1 / Math.log2(place + 2), 0);
  return gain([...new Set(ranks)].filter((rank) => rank >= 0)) / gain(ranks.map((_, place) => place));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
