import { ToolError } from '../../base/tool-error.ts';
import { runProgram } from './git.ts';

const GH_TIMEOUT_MS = 10_000;

export interface Token {
  value: string;
  source: string;
}

/** Looked up at each call, so that `gh auth login` takes effect without a restart. */
export async function findToken(apiUrl: string): Promise<Token> {
  const variable = ['GITHUB_TOKEN', 'GH_TOKEN'].find((name) => process.env[name]?.trim());
  const source = variable ?? 'gh auth token';
  const value = (variable ? process.env[variable] : await askGh(apiUrl))?.trim();
  if (!value) {
    throw new ToolError(
      'UNAUTHORIZED',
      'There is no GitHub token.',
      'Run "gh auth login", or put GITHUB_TOKEN=TOKEN in the file .env in Sightline\'s folder and restart it.',
    );
  }
  // The token is checked here, because fetch's error for an invalid header would quote it.
  if (/[^!-~]/.test(value)) {
    throw new ToolError(
      'UNAUTHORIZED',
      `The token from ${source} has characters that no token has.`,
      'Copy it again.',
    );
  }
  return { value, source };
}

function askGh(apiUrl: string): Promise<string | undefined> {
  const hostname = new URL(apiUrl).host.replace(/^api\./, '');
  return runProgram('gh', ['auth', 'token', '--hostname', hostname], { timeout: GH_TIMEOUT_MS }).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}
