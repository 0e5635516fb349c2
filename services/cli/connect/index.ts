import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import { decodeText } from '../../base/json/jsonc.ts';
import { Credentials } from '../../core/agents/credentials.ts';
import { type Client, CLIENT_TABLE, findClient, type Scope } from './clients.ts';
import { type ConnectOptions, entryOf, fileOf } from './entry.ts';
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
  const text = readText(path);
  const installed = formatOf(path).read(path, text, keyOf(client));
  new Credentials(home).issue(options.agent ?? client.id);

  const { entry, notes } = entryOf(home, options);
  if (JSON.stringify(installed) === JSON.stringify(entry)) return { path, changed: false, notes };
  const backupNotes = save(path, formatOf(path).write(path, text, keyOf(client), entry));
  return { path, changed: true, notes: [...backupNotes, ...notes, `Restart ${client.title} to load it.`] };
}

export function uninstallClient(options: Pick<ConnectOptions, 'client' | 'scope' | 'project'>): ClientChange {
  const client = findClient(options.client);
  const path = fileOf(client, options);
  const text = readText(path);
  const rest = formatOf(path).remove(path, text, keyOf(client));
  return rest === text
    ? { path, changed: false, notes: [] }
    : { path, changed: true, notes: save(path, rest) };
}

/** Undefined where Sightline is not installed. */
export function installedEntry(client: Client, path: string): unknown {
  return formatOf(path).read(path, readText(path), keyOf(client));
}

function keyOf({ section }: Client): [string, string] {
  return [section, ENTRY_NAME];
}

function formatOf(path: string): typeof jsonFormat {
  return path.endsWith('.toml') ? tomlFormat : jsonFormat;
}

function readText(path: string): string {
  return existsSync(path) ? decodeText(path, readFileSync(path), { keepBom: true }) : '';
}

/**
 * Backs up an existing file and writes it. A symlink stays a symlink, and the mode changes only if
 * the file holds a token.
 */
function save(path: string, text: string): string[] {
  if (!existsSync(path)) {
    writeFileSync(path, text, { mode: 0o600 });
    return [];
  }
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, '')}.bak`;
  copyFileSync(path, backup);
  writeFileSync(path, text, text.includes('Bearer sl_') ? { mode: 0o600 } : {});
  return [`The file as it was is in ${backup}.`];
}
