import type { Path } from '../core/adapter.ts';
import { mainDifferences, shortChange } from '../services/changes/summary.ts';
import type { Change } from './types.ts';

const MAX_CHANGES = 8;

/** The parts of a value that differ, each in a few words. Empty if the two are alike. */
export function changesBetween(owner: string, path: Path, before: unknown, after: unknown): Change[] {
  const found = mainDifferences(before, after, path);
  const shown = found.length > MAX_CHANGES ? [{ path, before, after }] : found;
  return shown.map((difference) => ({ in: owner, ...shortChange(difference) }));
}
