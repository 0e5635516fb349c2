import { join, resolve } from 'node:path';
import { requireProject } from '../../base/files/folders.ts';
import { readHostFile } from '../../base/host-file.ts';
import { PROJECT_HEADER } from '../../base/net/headers.ts';
import { ToolError } from '../../base/tool-error.ts';
import { Credentials } from '../../core/agents/credentials.ts';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { Settings } from '../../core/settings/settings.ts';
import { type Client, type Entry, findClient, type Scope } from './clients.ts';
import { shimCommand } from './shim-command.ts';

export interface ConnectOptions {
  client: string;
  transport: 'stdio' | 'http';
  scope: Scope;
  /** If this is left out, the agent's project is the folder that its client has open. */
  project?: string;
  set?: string;
  agent?: string;
}

const PROJECT_HINT = 'Give --project a folder that exists.';

export function fileOf(
  client: Client,
  { scope, project = '.' }: Pick<ConnectOptions, 'scope' | 'project'>,
): string {
  if (scope === 'user') return client.userFile();
  if (client.projectFile) return join(requireProject(project, PROJECT_HINT), client.projectFile);
  throw new ToolError('UNSUPPORTED', `${client.title} has no settings for one project.`, 'Use --scope user.');
}

/** The entry that connects a client, and what else the person has to know or do. */
export function entryOf(home: string, options: ConnectOptions): { entry: Entry; notes: string[] } {
  const client = findClient(options.client);
  const { scope, set, agent = client.id } = options;
  const project =
    options.project &&
    (hasPlaceholder(options.project) ? options.project : requireProject(options.project, PROJECT_HINT));
  if (set !== undefined) resolveToolSet(set);

  if (options.transport === 'stdio') {
    const args = [...(set ? [set] : []), '--agent', agent, ...(project ? ['--project', project] : [])];
    const notes =
      scope === 'project' ? ["The entry holds this machine's paths, so others need their own."] : [];
    return { entry: client.stdio(shimCommand(home, args), scope), notes };
  }

  if (!client.http)
    throw new ToolError('UNSUPPORTED', `${client.title} has no HTTP servers.`, 'Use --transport stdio.');
  const url = mcpUrl(home) + (set ? `/${set}` : '');
  const credentials = new Credentials(home);
  const token = credentials.isRevoked(agent) ? 'REVOKED' : credentials.issue(agent);
  const folder = project ?? (scope === 'project' ? resolve() : undefined);
  const headers: Record<string, string> = folder
    ? { [PROJECT_HEADER]: hasPlaceholder(folder) ? folder : encodeURI(folder) }
    : {};
  const notes = ['Over HTTP, Sightline must be running before the client starts.'];
  if (scope === 'user') {
    return { entry: client.http({ url, headers: { Authorization: `Bearer ${token}`, ...headers } }), notes };
  }
  const tokenVariable = `SIGHTLINE_TOKEN_${agent.toUpperCase().replace(/[^A-Z\d]/g, '_')}`;
  notes.push(
    `A project's file holds no token. Start ${client.title} with ${tokenVariable}=${token} in its environment.`,
  );
  return { entry: client.http({ url, headers, tokenVariable }), notes };
}

/** Whether the client fills in a part of the path, as it does `${workspaceFolder}`. */
export function hasPlaceholder(path: string): boolean {
  return path.includes('${');
}

function mcpUrl(home: string): string {
  const running = readHostFile(home);
  if (running) return running.mcpUrl;
  const { port } = new Settings(home, {}).current;
  if (port !== 0) return `http://127.0.0.1:${port}/mcp`;
  throw new ToolError(
    'UNAVAILABLE',
    'With "port": 0, the address is not known yet.',
    'Set a port in config.json.',
  );
}
