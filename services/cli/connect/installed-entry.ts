// What an entry that is already in a client's file says, and what a new install keeps of it.
import { unescape } from 'node:querystring';
import { parseArgs } from 'node:util';
import { isRecord } from '../../base/json/json.ts';
import { PROJECT_HEADER } from '../../base/net/headers.ts';
import type { Entry } from './clients.ts';
import type { ConnectOptions } from './entry.ts';

/** A client refuses an entry that has keys of both transports. */
const TRANSPORT_KEYS = {
  stdio: ['command', 'args', 'env', 'env_vars', 'envFile', 'cwd'],
  http: ['url', 'httpUrl', 'headers', 'http_headers', 'env_http_headers', 'bearer_token_env_var'],
};
/** Install suggests values for these, and the person's own values stay. */
const SUGGESTED = ['required', 'startup_timeout_sec'];
/** These variables describe this copy of Sightline, so an earlier copy's values must go. */
const OWN_VARIABLES = ['ELECTRON_RUN_AS_NODE', 'SIGHTLINE_HOME'];

export type Choices = Pick<ConnectOptions, 'set' | 'agent' | 'project'>;

const recordOf = (value: unknown): Entry => (isRecord(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;
const without = (entry: Entry, keys: string[]): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([key]) => !keys.includes(key)));

/** Returns the flags that the entry was installed with. Over HTTP, only its token tells the agent's name. */
export function choicesIn(installed: unknown, clientOf: (token: string) => string | undefined): Choices {
  const entry = recordOf(installed);
  if (typeof entry.url === 'string') {
    const headers = recordOf(entry.headers ?? entry.http_headers);
    const project = textOf(headers[PROJECT_HEADER]);
    return {
      set: /\/mcp\/([^/]+)$/.exec(unescape(entry.url))?.[1],
      agent: clientOf(textOf(headers.Authorization)?.replace('Bearer ', '') ?? ''),
      project: project && unescape(project),
    };
  }
  const args = listOf(entry.args).map(String);
  const { values, positionals } = parseArgs({
    args: args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1) : [],
    options: { agent: { type: 'string' }, project: { type: 'string' } },
    strict: false,
  });
  return { set: positionals[0], agent: textOf(values.agent), project: textOf(values.project) };
}

/** Returns the fresh entry, with all that the person has added to the installed one. */
export function mergeEntry(installed: unknown, fresh: Entry): Entry {
  const old = without(recordOf(installed), TRANSPORT_KEYS['url' in fresh ? 'stdio' : 'http']);
  const merged: Entry = { ...without(old, ['type', 'env']), ...fresh };
  for (const key of SUGGESTED) merged[key] = old[key] ?? fresh[key];
  for (const key of ['headers', 'http_headers'])
    if (key in fresh) merged[key] = { ...recordOf(old[key]), ...recordOf(fresh[key]) };
  if ('env_vars' in fresh)
    merged.env_vars = [...new Set([...listOf(old.env_vars), ...listOf(fresh.env_vars)])];
  if (old.env ?? fresh.env)
    merged.env = { ...recordOf(fresh.env), ...without(recordOf(old.env), OWN_VARIABLES) };
  if ('args' in fresh) {
    const script = listOf(old.args).findIndex((argument) => String(argument).endsWith('sightline.js'));
    const nodeFlags = listOf(old.args).slice(0, Math.max(script, 0));
    if (nodeFlags.every((flag) => String(flag).startsWith('--')))
      merged.args = [...nodeFlags, ...listOf(fresh.args)];
  }
  return JSON.parse(JSON.stringify(merged)) as Entry;
}
