import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../base/errors.ts';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';

const TIMEOUT_MS = 300_000;

export const runProgram = promisify(execFile);

/**
 * Runs git and returns its output. Password prompts are turned off, because nobody would see them.
 */
export async function git(cwd: string, args: string[], signal?: AbortSignal): Promise<string> {
  try {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
    return (await runProgram('git', args, { cwd, env, signal, timeout: TIMEOUT_MS })).stdout.trim();
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new ToolError(
      'UNAVAILABLE',
      `git ${args[0] ?? ''} failed: ${clip(cause, 1000)}`,
      `Look at ${cwd}.`,
    );
  }
}

/** Runs git and returns undefined if it fails, for commands whose failure means "no". */
export function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  return git(cwd, args).catch(() => undefined);
}
