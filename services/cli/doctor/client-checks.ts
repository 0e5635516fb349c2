import { existsSync } from 'node:fs';
import which from 'which';
import { expandHome, isFolder } from '../../base/files/folders.ts';
import { readHostFile } from '../../base/host-file.ts';
import { ToolError } from '../../base/tool-error.ts';
import { type Client, CLIENT_TABLE, type Scope } from '../connect/clients.ts';
import { fileOf, hasPlaceholder } from '../connect/entry.ts';
import { installedChoices, installedEntry } from '../connect/index.ts';
import type { ShimCommand } from '../connect/shim-command.ts';
import { type Check, type Finding, note, ok } from './finding.ts';
import { countToolsOverHttp, countToolsOverStdio } from './mcp-probes.ts';

interface InstalledEntry extends Partial<ShimCommand> {
  url?: string;
  headers?: Record<string, string>;
  http_headers?: Record<string, string>;
  bearer_token_env_var?: string;
}

interface Installation {
  client: Client;
  scope: Scope;
}

/** Returns a check for each file, of the user or of this folder, that mentions Sightline or cannot be read. */
export function checkClients(home: string): Record<string, Check> {
  const checks = CLIENT_TABLE.flatMap(installationsOf)
    .filter(mentionsSightline)
    .map((place): [string, Check] => [
      place.scope === 'user' ? place.client.title : `${place.client.title} (project)`,
      (signal) => checkClient(home, place, signal),
    ]);
  if (checks.length > 0) return Object.fromEntries(checks);
  return {
    Agents: () => note('No client has Sightline in its settings.', 'Run "sightline install CLIENT".'),
  };
}

function installationsOf(client: Client): Installation[] {
  const hasOwnFile = client.projectFile && fileOf(client, { scope: 'project' }) !== client.userFile();
  return (hasOwnFile ? (['user', 'project'] as const) : (['user'] as const)).map((scope) => ({
    client,
    scope,
  }));
}

function entryOf({ client, scope }: Installation): InstalledEntry | undefined {
  return installedEntry(client, fileOf(client, { scope })) as InstalledEntry | undefined;
}

function mentionsSightline(place: Installation): boolean {
  try {
    return entryOf(place) !== undefined;
  } catch {
    return true;
  }
}

async function checkClient(home: string, place: Installation, signal: AbortSignal): Promise<Finding> {
  const entry = entryOf(place) ?? {};
  const { command = '', args = [], env, url, headers, http_headers } = entry;
  const { set, agent, project } = installedChoices(home, entry);
  const remedyWith = (folder = project): string => {
    const flags = {
      transport: url && 'http',
      scope: place.scope === 'project' && 'project',
      set,
      agent: agent !== place.client.id && agent,
      project: folder,
    };
    const words = Object.entries(flags).flatMap(([name, value]) =>
      value ? [`--${name}`, quoted(value)] : [],
    );
    return `Run: ${['sightline install', place.client.id, ...words].join(' ')}`;
  };
  if (project && !hasPlaceholder(project) && !isFolder(expandHome(project)))
    throw new ToolError('NOT_FOUND', `Its project ${project} is not a folder.`, remedyWith('DIR'));

  const remedy = remedyWith();
  const script = args.find((argument) => argument.endsWith('sightline.js') && !existsSync(argument));
  const missing = url ? undefined : which.sync(command, { nothrow: true }) ? script : command;
  if (missing !== undefined)
    throw new ToolError('NOT_FOUND', `Its entry runs "${missing}", which does not exist.`, remedy);
  const host = readHostFile(home);
  if (!host) return note('Installed; not tried, since no host runs.');
  if (!url)
    return ok(`Its entry lists ${await countToolsOverStdio({ command, args, env }, remedy, signal)} tools.`);

  // The entry's token is not sent to whatever else has taken the old port.
  if (URL.parse(url)?.port !== new URL(host.mcpUrl).port)
    throw new ToolError('UNAVAILABLE', `Its entry names ${url}, and Sightline is at ${host.mcpUrl}.`, remedy);
  const written = (headers ?? http_headers)?.Authorization ?? '';
  const variable = entry.bearer_token_env_var ?? /\$\{(?:env:)?(\w+)\}/.exec(written)?.[1];
  const token = variable && process.env[variable];
  if (variable && !token) return note(`Installed; not tried, since ${variable} is not set here.`);
  return ok(
    `Its entry lists ${await countToolsOverHttp(url, token ? `Bearer ${token}` : written, remedy, signal)} tools.`,
  );
}

function quoted(word: string): string {
  if (/^[\w@:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
