import { homedir } from 'node:os';
import { join } from 'node:path';
import { ToolError } from '../../base/tool-error.ts';
import { ACCESS_VARIABLES, DISPLAY_VARIABLES, WORKSPACE_VARIABLE } from '../../base/variables.ts';
import { applicationSettings, claudeDesktopFile } from './settings-folders.ts';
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
  stdio(command: ShimCommand, scope: Scope): Entry;
  http?(access: HttpAccess): Entry;
}

const WORKSPACE = { [WORKSPACE_VARIABLE]: '${workspaceFolder}' };

/** Gemini CLI holds back variables whose names look secret, unless the entry asks for them. */
const HELD_BACK_BY_GEMINI = Object.fromEntries(
  ['XAUTHORITY', 'GITHUB_TOKEN', 'GH_TOKEN', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'].map((name) => [
    name,
    `$${name}`,
  ]),
);

/** Each client has its own way to name an environment variable inside a header. */
function withToken({ url, headers, tokenVariable }: HttpAccess, prefix: '' | 'env:'): Entry {
  const token = tokenVariable && { Authorization: `Bearer \${${prefix}${tokenVariable}}` };
  return { url, headers: { ...token, ...headers } };
}

function withVariables(command: ShimCommand, variables: Record<string, string>): Entry {
  return { ...command, env: { ...command.env, ...variables } };
}

export const CLIENT_TABLE: Client[] = [
  {
    id: 'claude-code',
    title: 'Claude Code',
    section: 'mcpServers',
    userFile: () => join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
    projectFile: '.mcp.json',
    stdio: (command) => ({ type: 'stdio', ...command }),
    http: (access) => ({ type: 'http', ...withToken(access, '') }),
  },
  {
    id: 'claude-desktop',
    title: 'Claude Desktop',
    section: 'mcpServers',
    userFile: () => claudeDesktopFile(),
    stdio: (command) => ({ ...command }),
  },
  {
    id: 'cursor',
    title: 'Cursor',
    section: 'mcpServers',
    userFile: () => join(homedir(), '.cursor', 'mcp.json'),
    projectFile: join('.cursor', 'mcp.json'),
    stdio: (command) => withVariables(command, WORKSPACE),
    http: (access) => withToken(access, 'env:'),
  },
  {
    id: 'vscode',
    title: 'VS Code',
    section: 'servers',
    userFile: () => join(applicationSettings(), 'Code', 'User', 'mcp.json'),
    projectFile: join('.vscode', 'mcp.json'),
    // VS Code does not start a user's entry that has the placeholder. It reports its folders as roots instead.
    stdio: (command, scope) => ({
      type: 'stdio',
      ...(scope === 'project' ? withVariables(command, WORKSPACE) : command),
    }),
    http: (access) => ({ type: 'http', ...withToken(access, 'env:') }),
  },
  {
    id: 'gemini',
    title: 'Gemini CLI',
    section: 'mcpServers',
    userFile: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
    projectFile: join('.gemini', 'settings.json'),
    stdio: (command) => withVariables(command, HELD_BACK_BY_GEMINI),
    http: (access) => ({ type: 'http', ...withToken(access, '') }),
  },
  {
    id: 'codex',
    title: 'Codex',
    section: 'mcp_servers',
    userFile: () => join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'config.toml'),
    projectFile: join('.codex', 'config.toml'),
    // Codex passes on only the variables in `env_vars`. Without `required`, its first turn may
    // start before the tools have loaded.
    stdio: (command) => ({
      ...command,
      env_vars: [...DISPLAY_VARIABLES, ...ACCESS_VARIABLES],
      startup_timeout_sec: 60,
      required: true,
    }),
    http: ({ url, headers, tokenVariable }) => ({
      url,
      http_headers: headers,
      ...(tokenVariable && { bearer_token_env_var: tokenVariable }),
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
