import { plural } from '../../../base/text/text.ts';
import { fitItems } from '../../../base/text/token-budget.ts';
import { fitsTokens } from '../../../base/text/tokens.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import { EVERY_ROW } from '../../../data/store/sql.ts';
import type { MemoryCore } from '../memory-core.ts';
import { pageFacts } from '../paging.ts';
import { excerpted } from '../search/excerpts.ts';
import { flatten, GraphReader } from './graph-reader.ts';
import { FRONTIER } from './graph.ts';

const FADING = 0.5;
/** An earlier focus is dropped when its weight falls below this fraction of the newest weight. */
const FORGOTTEN = 0.05;
const MAX_FOCUS = 20;

export function graphTools(core: MemoryCore) {
  const read = async (call: Call): Promise<GraphReader> => GraphReader.of(await core.archiveOf(call));

  return {
    async get_node({ id }, call) {
      const reader = await read(call);
      const node = reader.require(id);
      return (await reader.describe([node]))[0] ?? node;
    },

    async get_neighbors({ id, limit, offset }, call) {
      const reader = await read(call);
      const links = reader.graph.linksOf(reader.require(id));
      const neighbors = fitItems(
        await reader.describe(flatten(links.slice(offset, offset + limit))),
        call.maxTokens,
      );
      const { total, nextOffset } = pageFacts(neighbors, offset, links.length);
      return { total, neighbors, nextOffset };
    },

    async search_nodes({ query, limit }, call) {
      const reader = await read(call);
      const found = await reader.search(query, limit + 1);
      const nodes = fitItems(await reader.describe(found.slice(0, limit)), call.maxTokens);
      const note = 'More nodes match. Narrow the query, or raise limit and maxTokens.';
      return { nodes, ...(nodes.length < found.length && { note }) };
    },

    async query_hybrid_graph({ nodeId, maxDepth, limit }, call) {
      const reader = await read(call);
      const start = reader.require(nodeId);
      // The graph is shrunk here to fit, because the pipeline's truncation would leave edges
      // without their nodes.
      for (let size = limit; ;) {
        const { omitted, edges, ...near } = reader.graph.around(start, maxDepth, size);
        const nodes = await reader.describe(near.nodes);
        const note = `At least ${plural(omitted, 'further node')} left out. Raise limit and maxTokens, or start from one of these.`;
        const result = { root: nodes[0] ?? start, nodes, edges, ...(omitted > 0 && { note }) };
        if (nodes.length === 1 || fitsTokens(JSON.stringify(result), call.maxTokens)) return result;
        size = Math.floor(nodes.length * 0.7);
      }
    },

    async get_context_frontier(_, call) {
      const reader = await read(call);
      const frontier = reader.require(FRONTIER);
      return { frontier, strategicNeighbors: await reader.describe(flatten(reader.graph.linksOf(frontier))) };
    },

    mutate_frontier: {
      preview: ({ targetNodeId, weight }) => ({
        kind: 'text',
        subject: weight > 0 ? 'Move the focus to' : 'Take out of focus',
        text: targetNodeId,
      }),
      async run({ targetNodeId, weight, relationship }, call) {
        const archive = await core.archiveOf(call);
        return archive.edit(async () => {
          const reader = await GraphReader.of(archive);
          const id = reader.graph.find(targetNodeId)?.id ?? core.host.secrets.mask(targetNodeId);
          if (id === FRONTIER) {
            throw new ToolError(
              'INVALID_ARGUMENT',
              'The frontier cannot be its own focus.',
              'Name another node.',
            );
          }
          const current = flatten(reader.graph.linksOf(reader.require(FRONTIER)));
          const earlier = current.filter((row) => row.id !== id);
          const result = { success: true, targetNodeId: id, newWeight: weight };
          if (weight === 0 && earlier.length === current.length)
            return { ...result, note: 'It was not in focus, so nothing changed.' };
          const faded = earlier.map((row) => ({ ...row, weight: row.weight * FADING }));
          const kept = faded.filter((row) => row.weight >= weight * FORGOTTEN).slice(0, MAX_FOCUS - 1);
          const focus = weight > 0 ? [{ id, relationship, weight }, ...kept] : earlier;
          await (await archive.frontier()).replace(EVERY_ROW, focus);
          return result;
        });
      },
    },

    async pre_brief_session({ targetId, limit }, call) {
      const reader = await read(call);
      const node = reader.require(targetId);
      const all = flatten(reader.graph.linksOf(node)).filter(({ id }) => id !== FRONTIER);
      const linked = all.slice(0, limit);
      const texts = await reader.textsOf(linked);
      const [target = node] = await reader.describe([node]);
      const context = linked.map((item) => {
        const text = texts.get(item.id);
        return { ...item, name: text?.title ?? item.name, episodicContext: text?.whole };
      });
      const { items } = excerpted(context, ['episodicContext'], node.name, call.maxTokens);
      return { target, total: all.length, context: items };
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}
