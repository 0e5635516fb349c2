import { differences } from './diff.ts';
import { isObject } from './kinds.ts';

let verdicts: Map<object, { before: unknown; differs: boolean }> | undefined;

/** Whether two values differ in content. A list that each of its rows is handed is compared only once. */
export function differs(before: unknown, after: unknown): boolean {
  if (!isObject(after) || before === after) return differences(before, after).length > 0;
  // The app may change either value in place once the client's own work is over.
  if (!verdicts) void Promise.resolve().then(() => (verdicts = undefined));
  verdicts ??= new Map();
  const known = verdicts.get(after);
  if (known && known.before === before) return known.differs;
  const verdict = { before, differs: differences(before, after).length > 0 };
  verdicts.set(after, verdict);
  return verdict.differs;
}
