import type { Tool } from '@modelcontextprotocol/server';
import { possibleEffects } from '../../core/catalog/effects.ts';
import type { ToolSpec } from '../../core/catalog/spec.ts';
import { SERVERS, type ToolSet } from '../../core/catalog/tool-sets.ts';

export function listTools(set: ToolSet): Tool[] {
  return set.listed.map(([tool]) => {
    // `additionalProperties` is left out of the listing, because every tool also takes `maxTokens`.
    // Validation still refuses unknown arguments.
    const { additionalProperties, properties = {}, ...schema } = tool.input;
    const inputSchema = { ...schema, properties } as Tool['inputSchema'];
    return { name: tool.name, description: tool.summary, inputSchema, annotations: annotationsOf(tool) };
  });
}

/**
 * Joins the instructions of the servers in a set. A server that contributes only shared tools, such
 * as `healthcheck`, is left out.
 */
export function instructionsFor(set: ToolSet): string {
  const present = new Set([...set.values()].flatMap((tools) => (tools.length === 1 ? tools[0].server : [])));
  return SERVERS.filter(({ name, instructions }) => instructions && present.has(name))
    .map(({ instructions }) => instructions)
    .join('\n');
}

/** Hints that equal the protocol's defaults (not read-only, destructive, open world) are left out. */
function annotationsOf(tool: ToolSpec): Tool['annotations'] {
  const effects = possibleEffects(tool);
  if (effects.every((effect) => effect === 'read')) return { readOnlyHint: true };
  const reachesOut = effects.includes('external') || effects.includes('code');
  return {
    destructiveHint: effects.includes('destroy') || effects.includes('code'),
    ...(!reachesOut && { openWorldHint: false }),
  };
}
