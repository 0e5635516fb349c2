import type { Difference } from '../values/diff.ts';
import { brief } from '../values/fit.ts';
import { formatPath } from '../values/paths.ts';

export function shownChange({ path, before, after }: Difference) {
  return { path: formatPath(path), before: brief(before, path), after: brief(after, path) };
}
