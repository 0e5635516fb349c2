import type { TreeNode } from '../../../client/services/tree.ts';

export interface TreeRow {
  node: TreeNode;
  depth: number;
  isOpen: boolean;
}

/**
 * Lists the visible rows. A search shows the matches and their ancestors, even if those are
 * collapsed.
 */
export function rowsOf(node: TreeNode, collapsed: ReadonlySet<string>, search: string, depth = 0): TreeRow[] {
  const isOpen = search !== '' || !collapsed.has(node.id);
  const below = isOpen
    ? (node.items ?? []).flatMap((item) => rowsOf(item, collapsed, search, depth + 1))
    : [];
  const matches = `${node.className} ${node.text ?? ''}`.toLowerCase().includes(search.toLowerCase());
  return matches || below.length > 0 ? [{ node, depth, isOpen }].concat(below) : [];
}
