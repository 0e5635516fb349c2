import { ToolError } from '../../../base/tool-error.ts';
import { queryTerms } from '../../../data/store/terms.ts';
import type { Archive } from '../archive.ts';
import { oneLine, titleOf } from '../views.ts';
import { Graph, type GraphNode, LINK_COLUMNS, type Link } from './graph.ts';

const DESCRIPTION_LENGTH = 160;

const cache = new WeakMap<Archive, { versions: string; of: object; graph: Graph }>();

/** Pairs the graph, which holds no text, with the archive that holds the text. */
export class GraphReader {
  readonly graph: Graph;
  readonly #archive: Archive;

  private constructor(archive: Archive, graph: Graph) {
    this.#archive = archive;
    this.graph = graph;
  }

  static async of(archive: Archive): Promise<GraphReader> {
    const tables = await Promise.all([
      archive.open('memories'),
      archive.open('summaries'),
      archive.frontier(),
    ]);
    const [memories, summaries, frontier] = tables;
    const versions = (await Promise.all(tables.map((table) => table.version()))).join();
    const known = cache.get(archive);
    if (known?.versions === versions && known.of === memories) return new GraphReader(archive, known.graph);

    const links = { columns: LINK_COLUMNS };
    const graph = new Graph(
      await memories.select(links),
      await summaries.select(links),
      await frontier.select(),
    );
    cache.set(archive, { versions, of: memories, graph });
    return new GraphReader(archive, graph);
  }

  require(name: string): GraphNode {
    const node = this.graph.find(name);
    if (node) return node;
    throw new ToolError('NOT_FOUND', `The graph has no node "${name}".`, 'Find its id with search_nodes.');
  }

  async search(query: string, limit: number): Promise<GraphNode[]> {
    const wanted = query.trim().toLowerCase();
    const isNamed = ({ id, type, name }: GraphNode): boolean =>
      type !== 'MEMORY' &&
      type !== 'SUMMARY' &&
      (name.toLowerCase().includes(wanted) || id.startsWith(wanted));
    const found = [this.graph.find(query), ...this.graph.nodes.filter(isNamed)];
    for (const kind of ['summaries', 'memories'] as const) {
      const collection = await this.#archive.open(kind);
      const hits = await collection.matchText(queryTerms(query), { column: 'terms', columns: ['id'], limit });
      found.push(...hits.map(({ id }) => this.graph.find(id)));
    }
    return [...new Set(found.filter((node) => node !== undefined))].slice(0, limit);
  }

  /** Gives memories and summaries their titles, and the start of their text. */
  async describe<Item extends GraphNode>(nodes: Item[]): Promise<Item[]> {
    const texts = await this.textsOf(nodes);
    return nodes.map((node) => {
      const found = texts.get(node.id);
      return found
        ? { ...node, name: found.title, description: oneLine(found.gist, DESCRIPTION_LENGTH) }
        : node;
    });
  }

  async textsOf(nodes: GraphNode[]): Promise<Map<string, { title: string; gist: string; whole: string }>> {
    const idsOf = (wanted: GraphNode['type']): string[] =>
      nodes.flatMap(({ id, type }) => (type === wanted ? [id] : []));
    const texts = new Map<string, { title: string; gist: string; whole: string }>();
    for (const memory of await this.#archive.get('memories', idsOf('MEMORY'))) {
      const { id, prompt, thought, response } = memory;
      const whole = [prompt, thought, response].filter(Boolean).join('\n');
      texts.set(id, { title: titleOf(memory), gist: response || whole, whole });
    }
    for (const { id, title, summary } of await this.#archive.get('summaries', idsOf('SUMMARY'))) {
      texts.set(id, { title, gist: summary, whole: summary });
    }
    return texts;
  }
}

export function flatten(links: Link[]) {
  return links.map(({ node, edge }) => ({ ...node, ...edge }));
}
