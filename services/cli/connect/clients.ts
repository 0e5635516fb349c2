import { homedir } from 'node:os';
import { join } from 'node:path';
import { ToolError } from '../../base/tool-error.ts';
import type { ShimCommand } from './shim-command.ts';

export type Scope = 'user' | 'project';
export type Entry = Record<string, unknown>;

export interface HttpAccess {
  url: string;
  headers: Record<string, string>;
  /** Set in place of an Authorization header where the file may be shared. */
  tokenVariable?: string;
}

export interface Client {
  id: string;
  title: string;
  /** The key under which the client's configuration file lists its servers. */
  section: string;
  userFile(): string;
  /** Relative to the project. Absent if the client has no such file. */
  projectFile?: string;
  stdio(command: ShimCommand): Entry;
  http?(access: HttpAccess): Entry;
}

const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];

/** Each client has its own way to name an environment variable inside a header. */
function withToken({ url, headers, tokenVariable }: HttpAccess, prefix: '' | 'env:'): Entry {
  const token = tokenVariable && { Authorization: `Bearer \${${prefix}${tokenVariable}}` };
  return { url, headers: { ...token, ...headers } };
}

function applicationSettings(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA ?? join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config');
}

export const CLIENT_TABLE: Client[] = [
  {
    id: 'claude-code',
    title: 'Claude Code',
    section: 'mcpServers',
    userFile: () => join(process.env.CLAUDE_CONFIG_DIR ?? homedir(), '.claude.json'),
    projectFile: '.mcp.json',
    stdio: (command) => ({ type: 'stdio', ...command }),
    http: (access) => ({ type: 'http', ...withToken(access, '') }),
  },
  {
    id: 'claude-desktop',
    title: 'Claude Desktop',
    section: 'mcpServers',
    userFile: () => join(applicationSettings(), 'Claude', 'claude_desktop_config.json'),
    stdio: (command) => ({ ...command }),
  },
  {
    id: 'cursor',
    title: 'Cursor',
    section: 'mcpServers',
    userFile: () => join(homedir(), '.cursor', 'mcp.json'),
    projectFile: join('.cursor', 'mcp.json'),
    stdio: (command) => ({ ...command }),
    http: (access) => withToken(access, 'env:'),
  },
  {
    id: 'vscode',
    title: 'VS Code',
    section: 'servers',
    userFile: () => join(applicationSettings(), 'Code', 'User', 'mcp.json'),
    projectFile: join('.vscode', 'mcp.json'),
    stdio: (command) => ({ type: 'stdio', ...command }),
    http: (access) => ({ type: 'http', ...withToken(access, 'env:') }),
  },
  {
    id: 'gemini',
    title: 'Gemini CLI',
    section: 'mcpServers',
    userFile: () => join(process.env.GEMINI_CLI_HOME ?? homedir(), '.gemini', 'settings.json'),
    projectFile: join('.gemini', 'settings.json'),
    stdio: (command) => ({ ...command }),
    http: (access) => ({ type: 'http', ...withToken(access, '') }),
  },
  {
    id: 'codex',
    title: 'Codex',
    section: 'mcp_servers',
    userFile: () => join(process.env.CODEX_HOME ?? join(homedir(), '.codex'), 'config.toml'),
    projectFile: join('.codex', 'config.toml'),
    // Codex passes on only the variables in `env_vars`. Without `required`, its first turn may
    // start before the tools have loaded.
    stdio: (command) => ({
      ...command,
      env_vars: DISPLAY_VARIABLES,
      startup_timeout_sec: 60,
      required: true,
    }),
    http: ({ url, headers, tokenVariable }) => ({
      url,
      http_headers: headers,
      bearer_token_env_var: tokenVariable,
    }),
  },
];

/** Takes the id or the title, with any casing and punctuation. */
export function findClient(name: string): Client {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const client = CLIENT_TABLE.find(({ id, title }) => [plain(id), plain(title)].includes(plain(name)));
  if (client) return client;
  const ids = CLIENT_TABLE.map(({ id }) => id).join(', ');
  throw new ToolError('NOT_FOUND', `There is no client "${name}".`, `Use one of ${ids}.`);
}
