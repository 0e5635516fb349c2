/** By nearest rank; `rank` runs from 0 to 100. */
export function percentile(samples: number[], rank: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((sorted.length * rank) / 100) - 1)] ?? NaN;
}

export function median(samples: number[]): number {
  return percentile(samples, 50);
}

/** How many milliseconds the work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
