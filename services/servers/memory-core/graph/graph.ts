import { posix } from 'node:path';
import type { Result } from '../../../core/catalog/operations.ts';
import type { FocusRow, MemoryRow } from '../tables.ts';
import { FILE_PREFIX, ISSUE_PREFIX } from './mentions.ts';

export type GraphNode = Result<'memory-core', 'get_node'>;
export type Edge = Result<'memory-core', 'query_hybrid_graph'>['edges'][number];

export const LINK_COLUMNS = ['id', 'sessionId', 'timestamp', 'mentions'] as const;
export const FRONTIER = 'frontier';
const SESSION_PREFIX = 'session:';

type Linking = Pick<MemoryRow, (typeof LINK_COLUMNS)[number]>;

export interface Link {
  node: GraphNode;
  edge: Edge;
}

/**
 * The graph is derived from what memories and summaries mention, so it cannot disagree with them.
 */
export class Graph {
  readonly #entries = new Map<string, { node: GraphNode; links: Link[] }>();
  readonly #filesByName = new Map<string, Set<string>>();

  constructor(memories: Linking[], summaries: Linking[], focus: FocusRow[]) {
    for (const { mentions } of [...memories, ...summaries]) this.#noteFiles(mentions);
    const frontier = this.#add({ id: FRONTIER, type: 'SYSTEM_ANCHOR', name: 'Current focus' });
    for (const summary of latestFirst(summaries)) this.#addText(summary, 'SUMMARY', 'SUMMARIZES', 1);
    for (const memory of latestFirst(memories)) this.#addText(memory, 'MEMORY', 'PART_OF', 0.5);
    for (const { id, relationship, weight } of focus) {
      this.#link(frontier, this.find(id) ?? this.#add(nodeNamed(id)), relationship, weight);
    }
  }

  get nodes(): GraphNode[] {
    return [...this.#entries.values()].map(({ node }) => node);
  }

  /** Finds a node by its id, or by a file path, an issue number or a session id. */
  find(name: string): GraphNode | undefined {
    const issue = /^(?:#|issue[:-]#?)?(\d+)$/.exec(name)?.[1];
    const file = name.startsWith(FILE_PREFIX) ? name : FILE_PREFIX + name.replace(/^\.\//, '');
    const ids = [name, SESSION_PREFIX + name, issue ? ISSUE_PREFIX + issue : this.#fullPathOf(file)];
    return ids.map((id) => this.#entries.get(id)?.node).find(Boolean);
  }

  /** Strongest first; among equals, summaries and then the latest memories. */
  linksOf({ id }: GraphNode): Link[] {
    return (this.#entries.get(id)?.links ?? []).toSorted((a, b) => b.edge.weight - a.edge.weight);
  }

  /**
   * Collects the nodes near `root`, breadth first. `omitted` counts those seen beyond the limit.
   */
  around(
    root: GraphNode,
    maxDepth: number,
    limit: number,
  ): { nodes: GraphNode[]; edges: Edge[]; omitted: number } {
    const depths = new Map([[root, 0]]);
    const edges = new Set<Edge>();
    const omitted = new Set<GraphNode>();
    for (const [from, depth] of depths) {
      if (depth === maxDepth) break;
      for (const { node, edge } of this.linksOf(from)) {
        if (!depths.has(node) && depths.size < limit) depths.set(node, depth + 1);
        if (depths.has(node)) edges.add(edge);
        else omitted.add(node);
      }
    }
    return { nodes: [...depths.keys()], edges: [...edges], omitted: omitted.size };
  }

  #addText(
    { id, sessionId, mentions }: Linking,
    type: 'MEMORY' | 'SUMMARY',
    relationship: string,
    weight: number,
  ) {
    const node = this.#add({ id, type, name: id });
    const session = this.#add({ id: SESSION_PREFIX + sessionId, type: 'SESSION', name: sessionId });
    this.#link(node, session, relationship, weight);
    const mentioned = new Set(
      mentions
        .split('\n')
        .filter(Boolean)
        .map((mention) => this.#fullPathOf(mention)),
    );
    for (const mention of mentioned) this.#link(node, this.#add(nodeNamed(mention)), 'MENTIONS', 1);
  }

  #noteFiles(mentions: string): void {
    for (const id of mentions.split('\n')) {
      if (!id.includes('/')) continue;
      const name = FILE_PREFIX + posix.basename(id);
      this.#filesByName.set(name, (this.#filesByName.get(name) ?? new Set<string>()).add(id));
    }
  }

  /** Expands `Cart.jsx` to `src/Cart.jsx` if only one known file has that name. */
  #fullPathOf(id: string): string {
    const [only = id, other] = this.#filesByName.get(id) ?? [];
    return other ? id : only;
  }

  #add(node: GraphNode): GraphNode {
    const entry = this.#entries.get(node.id) ?? { node, links: [] };
    this.#entries.set(node.id, entry);
    return entry.node;
  }

  #link(source: GraphNode, target: GraphNode, relationship: string, weight: number): void {
    const edge = { source: source.id, target: target.id, relationship, weight };
    this.#entries.get(source.id)?.links.push({ node: target, edge });
    this.#entries.get(target.id)?.links.push({ node: source, edge });
  }
}

function nodeNamed(id: string): GraphNode {
  if (id.startsWith(FILE_PREFIX)) return { id, type: 'FILE', name: id.slice(FILE_PREFIX.length) };
  if (/^issue-\d+$/.test(id)) return { id, type: 'ISSUE', name: `#${id.slice(ISSUE_PREFIX.length)}` };
  return { id, type: 'CONTEXT_NODE', name: id };
}

function latestFirst(rows: Linking[]): Linking[] {
  return rows.toReversed().sort((a, b) => b.timestamp - a.timestamp);
}
