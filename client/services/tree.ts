import type { Component } from '../core/adapter.ts';
import { isFolded } from '../core/components.ts';
import { PageError } from '../core/errors.ts';
import { linesOf, shorten } from '../page/tree.ts';
import { fit, tokensOf } from '../values/fit.ts';
import type { Bag } from '../values/kinds.ts';
import { type Budget, drawSnapshot } from './snapshot.ts';

export interface TreeOptions extends Budget {
  depth?: number;
  lean?: boolean;
  wrappers?: boolean;
  /** How much of each leaf's text to give. */
  textLength?: number;
}

/** A component in the tree. Under a token budget, `items` may also hold entries that count what was left out. */
export type TreeNode = {
  id: string;
  className: string;
  key?: string;
  text?: string;
  items?: TreeNode[];
} & Bag;

interface Branch {
  node: Bag;
  children: Component[];
  depth: number;
}

/** The id of the virtual root on a page that has several roots. */
export const PAGE_ID = 'page';

const MAX_DEPTH = 100;
const MAX_UNFOLDED = 5;
const SHOWN_OF_A_FOLD = 3;
const TEXT_LENGTH = 30;
const SNAPSHOT_TOKENS = 200;
const RESERVED_TOKENS = 140;
const NOTE =
  'childCount: pass that id as rootId to see them. more: like siblings left out; query_component with className, rootId and offset lists them.';
const FOLDED_NOTE = 'folded: wrappers and library components left out; wrappers: true shows them.';

/**
 * Builds the tree level by level until the budget is spent, so that only the deepest parts are cut.
 */
export async function buildTree(roots: Component[], options: TreeOptions, root?: Component) {
  const { maxTokens, depth: asked = 0, lean = true, wrappers = false, detail = 'full' } = options;
  // Agents that know Neo.mjs ask for the whole tree with -1.
  const maxDepth = asked > 0 ? asked : MAX_DEPTH;
  let folded = 0;
  const addShown = (component: Component, shown: Component[]): Component[] => {
    if (wrappers || !isFolded(component, detail)) shown.push(component);
    else {
      folded++;
      for (const child of component.children()) addShown(child, shown);
    }
    return shown;
  };
  const shownUnder = (component: Component): Component[] =>
    component.children().reduce<Component[]>((shown, child) => addShown(child, shown), []);
  const tops = root
    ? [root]
    : roots.flatMap((top) => [addShown(top, [])].find(({ length }) => length > 0) ?? top);
  let room = (maxTokens ?? Infinity) - RESERVED_TOKENS;
  let isCut = false;

  const branchOf = async (component: Component, depth: number): Promise<Branch> => {
    const children = shownUnder(component);
    const node = lean
      ? leanNode(component, children, maxTokens === undefined, options.textLength)
      : fit(maxTokens && SNAPSHOT_TOKENS, await drawSnapshot(component, detail));
    if (children.length > 0) node.childCount = children.length;
    return { node, children, depth };
  };
  const page = {
    node: { className: 'Page', id: PAGE_ID, childCount: tops.length },
    children: tops,
    depth: 1,
  };
  const top: Branch = tops.length === 1 && tops[0] ? await branchOf(tops[0], 1) : page;
  const spend = (node: Bag): boolean => maxTokens === undefined || (room -= tokensOf(node)) >= 0;
  spend(top.node);

  const queue = [top];
  for (const { node, children, depth } of queue) {
    if (children.length === 0) continue;
    if (depth >= MAX_DEPTH && maxTokens === undefined && asked !== depth) throw tooDeep();
    if (depth >= Math.min(maxDepth, MAX_DEPTH) || room <= 0) {
      isCut = true;
      continue;
    }
    const items: Bag[] = [];
    let left = children.length;
    for (const entry of maxTokens === undefined ? children : fold(children)) {
      const branch = 'more' in entry ? undefined : await branchOf(entry, depth + 1);
      const item = branch?.node ?? { ...entry };
      if (!spend(item)) break;
      items.push(item);
      left -= 'more' in entry ? entry.more : 1;
      if (branch) queue.push(branch);
      else isCut = true;
    }
    isCut ||= left > 0;
    if (items.length === 0) continue;
    delete node.childCount;
    node.items = left > 0 ? [...items, { more: left }] : items;
  }
  const told = detail === 'brief' && folded > 0;
  const notes = [isCut && NOTE, told && FOLDED_NOTE];
  return {
    tree: top.node as TreeNode,
    folded: told ? folded : undefined,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

function tooDeep(): PageError {
  const problem = `The tree is over ${MAX_DEPTH} levels deep.`;
  return new PageError('TOO_LARGE', problem, 'Read it in parts, with depth and rootId.');
}

function leanNode(
  component: Component,
  children: Component[],
  isWhole: boolean,
  textLength = TEXT_LENGTH,
): Bag {
  const elements = children.length === 0 ? component.elements().slice(0, textLength) : [];
  const text = elements.flatMap((element) => linesOf(element, textLength)).join(' ');
  return {
    className: component.name,
    id: component.id,
    server: component.isOnServer,
    key: isWhole ? component.key : component.key && shorten(component.key, TEXT_LENGTH),
    text: shorten(text, textLength) || undefined,
  };
}

/** Keeps the first few of many siblings with the same name, and replaces the rest with a count. */
function fold(siblings: Component[]): (Component | { className: string; more: number })[] {
  const names = siblings.map(({ name }) => name);
  const totals = new Map<string, number>();
  for (const name of names) totals.set(name, (totals.get(name) ?? 0) + 1);
  const seen = new Map<string, number>();
  return siblings.flatMap((sibling, index) => {
    const className = names[index] ?? '';
    const total = totals.get(className) ?? 0;
    const before = seen.get(className) ?? 0;
    seen.set(className, before + 1);
    if (total <= MAX_UNFOLDED || before < SHOWN_OF_A_FOLD) return sibling;
    return before === SHOWN_OF_A_FOLD ? { className, more: total - before } : [];
  });
}
