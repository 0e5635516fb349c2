import type { Path } from '../core/adapter.ts';
import { fingerprint } from './fit.ts';
import { ABSENT, valueAt } from './paths.ts';

const ID_KEYS = ['id', '_id', 'uuid', 'key'];

/**
 * Tells the list items that paths lead through from others that may come to stand at their index: by their id,
 * or else by all that they hold. Where a path ends in an index, the list's length has to do.
 */
export function itemsOn(root: unknown, edits: { path: Path }[]): string {
  const marksOn = ({ path }: { path: Path }): unknown[] =>
    path.map((key, depth) => {
      const list = valueAt(root, path.slice(0, depth));
      if (!Array.isArray(list)) return null;
      if (depth === path.length - 1) return list.length;
      const ids = ID_KEYS.map((name) => valueAt(list, [key, name]));
      return fingerprint(ids.find((id) => id !== ABSENT && id != null) ?? list[Number(key)]);
    });
  return JSON.stringify(edits.map(marksOn));
}
