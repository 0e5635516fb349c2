import type { Path } from '../core/adapter.ts';
import { fingerprint } from './fit.ts';
import { ABSENT, valueAt } from './paths.ts';

const ID_KEYS = ['id', '_id', 'uuid', 'key'];

/**
 * Fingerprints the list items that the paths pass through, so that undo can tell when another item
 * has taken an index. It uses the item's id, or else its content. For a path that ends in an index,
 * it uses the list's length.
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
