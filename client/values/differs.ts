import { differences } from './diff.ts';
import { isObject } from './kinds.ts';

let verdicts: Map<object, { before: unknown; differs: boolean }> | undefined;

/**
 * Whether two values differ in content. Results are cached, so a list passed to every row is
 * compared once.
 */
export function differs(before: unknown, after: unknown): boolean {
  if (!isObject(after) || before === after) return differences(before, after).length > 0;
  // The cache lasts only until the next microtask, after which the app may mutate either value.
  if (!verdicts) void Promise.resolve().then(() => (verdicts = undefined));
  verdicts ??= new Map();
  const known = verdicts.get(after);
  if (known && known.before === before) return known.differs;
  const verdict = { before, differs: differences(before, after).length > 0 };
  verdicts.set(after, verdict);
  return verdict.differs;
}
