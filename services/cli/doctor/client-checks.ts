import { readHostFile } from '../../base/host-file.ts';
import { type Client, CLIENT_TABLE } from '../connect/clients.ts';
import { fileOf } from '../connect/entry.ts';
import { installedEntry } from '../connect/index.ts';
import type { ShimCommand } from '../connect/shim-command.ts';
import { type Check, type Finding, note, ok } from './finding.ts';
import { countToolsOverHttp, countToolsOverStdio } from './mcp-probes.ts';

interface InstalledEntry extends Partial<ShimCommand> {
  url?: string;
  headers?: Record<string, string>;
  http_headers?: Record<string, string>;
}

/** Returns a check for each client whose user settings mention Sightline or cannot be read. */
export function checkClients(home: string): Record<string, Check> {
  const checks = CLIENT_TABLE.filter(mentionsSightline).map((client): [string, Check] => [
    client.title,
    (signal) => checkClient(home, client, signal),
  ]);
  if (checks.length > 0) return Object.fromEntries(checks);
  return {
    Agents: () => note('No client has Sightline in its user settings.', 'Run "sightline install CLIENT".'),
  };
}

function entryOf(client: Client): InstalledEntry | undefined {
  return installedEntry(client, fileOf(client, { scope: 'user' })) as InstalledEntry | undefined;
}

function mentionsSightline(client: Client): boolean {
  try {
    return entryOf(client) !== undefined;
  } catch {
    return true;
  }
}

async function checkClient(home: string, client: Client, signal: AbortSignal): Promise<Finding> {
  const { command = '', args = [], env, url, headers, http_headers } = entryOf(client) ?? {};
  if (!readHostFile(home)) return note('Installed; not tried, since no host runs.');
  const remedy = `Run "sightline install ${client.id}${url ? ' --transport http' : ''}" again.`;
  const count = url
    ? await countToolsOverHttp(url, (headers ?? http_headers)?.Authorization ?? '', remedy, signal)
    : await countToolsOverStdio({ command, args, env }, remedy, signal);
  return ok(`Its entry lists ${count} tools.`);
}
