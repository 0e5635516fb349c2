import type { TreeNode } from '../../../client/services/tree.ts';

/** The way down to a component, by which it is found again after a reload has given out new ids. */
export type Trail = { className: string; key?: string; nth: number }[];

const alike = (nodes: TreeNode[], { className, key }: Pick<TreeNode, 'className' | 'key'>): TreeNode[] =>
  nodes.filter((node) => node.className === className && node.key === key);

export function trailTo(id: string, nodes: TreeNode[]): Trail | undefined {
  for (const node of nodes) {
    const below = node.id === id ? [] : trailTo(id, node.items ?? []);
    if (below)
      return [{ className: node.className, key: node.key, nth: alike(nodes, node).indexOf(node) }, ...below];
  }
  return undefined;
}

export function nodeAt([step, ...rest]: Trail, nodes: TreeNode[]): TreeNode | undefined {
  const node = step && alike(nodes, step)[step.nth];
  return node && rest.length > 0 ? nodeAt(rest, node.items ?? []) : node;
}
