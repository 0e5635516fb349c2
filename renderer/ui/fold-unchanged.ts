const CONTEXT = 3;

/** A diff this short is quicker to read whole. */
const MIN_LINES = 20;

/** Splits a diff into runs and folds those far from any change, so that no change hides below the fold. */
export function foldUnchanged<Line extends { tone?: string }>(
  lines: Line[],
): { lines: Line[]; isFolded: boolean }[] {
  const runs: { lines: Line[]; isFolded: boolean }[] = [];
  for (const [index, line] of lines.entries()) {
    const around = lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
    const isFolded = lines.length >= MIN_LINES && around.every(({ tone }) => tone === undefined);
    const run = runs.at(-1);
    if (run?.isFolded === isFolded) run.lines.push(line);
    else runs.push({ lines: [line], isFolded });
  }
  return runs;
}
