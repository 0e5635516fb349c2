import { ToolError } from '../../base/tool-error.ts';
import { catalog } from '../generated/catalog.ts';
import type { ServerSpec, ToolSpec } from './spec.ts';

export const DEFAULT_SET = 'autonomous';
export const PROFILES = ['autonomous', 'collaborative', 'code', 'all'];

/** When several servers share a tool name, the result of the first in this order is the main result. */
const SERVER_ORDER = ['neural-link', 'browser', 'knowledge-base', 'memory-core', 'github-workflow', 'host'];

export const SERVERS: ServerSpec[] = catalog.toSorted(
  (a, b) => SERVER_ORDER.indexOf(a.name) - SERVER_ORDER.indexOf(b.name),
);

/** One name in a tool list: one operation, or one from each server that shares the name. */
export type ListedTool = [ToolSpec, ...ToolSpec[]];

/** Every tool that answers on a set, and those of them that it lists. */
export type ToolSet = ReadonlyMap<string, ListedTool> & { readonly listed: ListedTool[] };

const SET_NAMES = [...SERVERS.map(({ name }) => name), ...PROFILES];
const resolved = new Map<string, ToolSet>();

/** Returns the tool set for a server's name, a profile's name, or several names joined by commas. */
export function resolveToolSet(expression: string): ToolSet {
  const names = expression.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !SET_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new ToolError('NOT_FOUND', `There is no tool set "${unknown}".`, `Use ${SET_NAMES.join(', ')}.`);
  }
  const key = SET_NAMES.filter((name) => names.includes(name)).join();
  const set = resolved.get(key) ?? collectTools(names);
  resolved.set(key, set);
  return set;
}

export function findTool(set: ToolSet, name: string): ListedTool {
  // Some clients leave their own prefix on the name.
  const bareName = name.split('__').at(-1) ?? name;
  const tool = set.get(bareName);
  if (tool) return tool;

  const elsewhere = resolveToolSet('all').get(bareName);
  throw new ToolError(
    'UNKNOWN_TOOL',
    `There is no tool "${name}"${elsewhere ? ' in this set' : ''}.`,
    elsewhere ? `It is in the sets ${elsewhere[0].server} and all.` : 'List the tools to see their names.',
  );
}

function collectTools(setNames: string[]): ToolSet {
  const tools = new Map<string, ListedTool>();
  for (const tool of SERVERS.flatMap((server) => server.tools)) {
    const sets = [...tool.sets, ...(tool.unlistedIn ?? [])];
    if (!setNames.some((name) => belongsTo(tool, name, sets))) continue;
    const sharing = tools.get(tool.name);
    if (sharing) sharing.push(tool);
    else tools.set(tool.name, [tool]);
  }
  const isListed = (tool: ToolSpec): boolean =>
    setNames.some((name) => !tool.unlistedIn?.includes(name) && belongsTo(tool, name, tool.sets));
  return Object.assign(tools, { listed: [...tools.values()].filter((sharing) => sharing.some(isListed)) });
}

function belongsTo(tool: ToolSpec, setName: string, sets: string[]): boolean {
  if (setName === 'collaborative' && tool.server !== 'browser' && sets.includes('autonomous')) return true;
  return setName === 'all' || setName === tool.server || sets.includes(setName);
}
