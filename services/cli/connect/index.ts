import { copyFileSync, existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { fileFailure, readTextFile, writeTextFile } from '../../base/files/text-file.ts';
import { Credentials } from '../../core/agents/credentials.ts';
import { type Client, CLIENT_TABLE, findClient, type Scope } from './clients.ts';
import { type ConnectOptions, entryOf, fileOf } from './entry.ts';
import { type Choices, choicesIn, mergeEntry } from './installed-entry.ts';
import { jsonFormat } from './json-entry.ts';
import { tomlFormat } from './toml-entry.ts';

export type { ConnectOptions };

const ENTRY_NAME = 'sightline';

export interface ClientInfo {
  id: string;
  title: string;
  transports: ConnectOptions['transport'][];
  scopes: Scope[];
}

export interface ClientChange {
  path: string;
  changed: boolean;
  notes: string[];
}

export const CLIENTS = CLIENT_TABLE.map((client): ClientInfo => ({
  id: client.id,
  title: client.title,
  transports: client.http ? ['stdio', 'http'] : ['stdio'],
  scopes: client.projectFile ? ['user', 'project'] : ['user'],
}));

/** Renders the client's configuration file with only Sightline's entry in it. */
export function previewClient(
  home: string,
  options: ConnectOptions,
): { path: string; text: string; notes: string[] } {
  const client = findClient(options.client);
  const path = fileOf(client, options);
  const { entry, notes } = entryOf(home, options);
  return { path, text: formatOf(path).write(path, '', keyOf(client), entry), notes };
}

export function installClient(home: string, options: ConnectOptions): ClientChange {
  const client = findClient(options.client);
  const path = fileOf(client, options);
  const text = readTextFile(path);
  const installed = formatOf(path).read(path, text, keyOf(client));
  // A flag that is left out keeps the value that the installed entry has.
  const earlier = installedChoices(home, installed);
  const { set = earlier.set, agent = earlier.agent, project = earlier.project } = options;
  const chosen = { ...options, set, agent, project };
  // This refuses bad flags before a revoked client is let in again.
  entryOf(home, chosen);
  new Credentials(home).issue(agent ?? client.id);

  const { entry: fresh, notes } = entryOf(home, chosen);
  const entry = mergeEntry(installed, fresh);
  if (isDeepStrictEqual(installed, entry)) return { path, changed: false, notes };
  const backupNotes = save(client, path, formatOf(path).write(path, text, keyOf(client), entry));
  return { path, changed: true, notes: [...backupNotes, ...notes, `Restart ${client.title} to load it.`] };
}

export function uninstallClient(options: Pick<ConnectOptions, 'client' | 'scope' | 'project'>): ClientChange {
  const client = findClient(options.client);
  const path = fileOf(client, options);
  const text = readTextFile(path);
  const rest = formatOf(path).remove(path, text, keyOf(client));
  return rest === text
    ? { path, changed: false, notes: [] }
    : { path, changed: true, notes: save(client, path, rest) };
}

/** Undefined where Sightline is not installed. */
export function installedEntry(client: Client, path: string): unknown {
  return formatOf(path).read(path, readTextFile(path), keyOf(client));
}

export function installedChoices(home: string, installed: unknown): Choices {
  return choicesIn(installed, (token) => new Credentials(home).identify(token)?.client);
}

function keyOf({ section }: Client): [string, string] {
  return [section, ENTRY_NAME];
}

function formatOf(path: string): typeof jsonFormat {
  return path.endsWith('.toml') ? tomlFormat : jsonFormat;
}

/**
 * Backs up an existing file and writes it. A symlink stays a symlink, and the mode changes only if
 * the file holds a token.
 */
function save(client: Client, path: string, text: string): string[] {
  // Whatever an edit has done, a file that the client could not parse is never written.
  formatOf(path).read(path, text, keyOf(client));
  if (!existsSync(path)) {
    writeTextFile(path, text, { mode: 0o600 });
    return [];
  }
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, '')}.bak`;
  try {
    copyFileSync(path, backup);
  } catch (error) {
    throw fileFailure(backup, 'written', error);
  }
  writeTextFile(path, text, text.includes('Bearer sl_') ? { mode: 0o600 } : {});
  return [`The file as it was is in ${backup}.`];
}
