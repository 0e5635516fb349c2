import { findTool, resolveToolSet, SERVERS } from '../services/core/catalog/tool-sets.ts';
import type { Reply } from '../services/core/pipeline/pipeline.ts';
import type { Host } from '../services/host/host.ts';

const TOOL_NAMES = new Set(SERVERS.flatMap(({ tools }) => tools.map(({ name }) => name)));

interface Options {
  project?: string;
  /** Without it, the whole result is given. */
  maxTokens?: number;
}

/** Calls a tool through the pipeline as the person. */
export function replyToPerson(
  host: Host,
  set: string,
  tool: string,
  args: unknown,
  { project = host.settings.current.project, maxTokens }: Options = {},
): Promise<Reply> {
  return host.pipeline.call({
    tool: findTool(resolveToolSet(set), tool),
    args: maxTokens === undefined ? args : { ...(args as object), maxTokens: Math.round(maxTokens) },
    caller: { agent: host.agents.person, project },
    audience: maxTokens === undefined ? 'program' : 'model',
    patient: true,
  });
}

export async function callAsPerson(...request: Parameters<typeof replyToPerson>): Promise<unknown> {
  return (await replyToPerson(...request)).value;
}

/** Leaves out the sentences that tell a model which tool to call, since the person has none. */
export function forPerson(advice: string): string {
  const namesTool = (sentence: string): boolean =>
    sentence.split(/\W+/).some((word) => word.includes('_') && TOOL_NAMES.has(word));
  return advice
    .split(/(?<=\.) /)
    .filter((sentence) => !namesTool(sentence))
    .join(' ');
}
