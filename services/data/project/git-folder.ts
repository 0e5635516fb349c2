import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { realPathOf } from '../../base/files/real-path.ts';

/** A worktree's own git folder. In a linked worktree or a submodule, `.git` is a file that names it. */
export function gitFolder(worktree: string): string {
  const link = /^gitdir: *(\S.*)/.exec(readGitFile(join(worktree, '.git')))?.[1];
  return resolve(worktree, link ?? '.git');
}

/** The git folder that all worktrees of a repository share, which holds `config` and `info/exclude`. */
export function commonGitFolder(worktree: string): string {
  const own = gitFolder(worktree);
  return realPathOf(resolve(own, readGitFile(join(own, 'commondir'))));
}

/** Returns an empty text if the path is missing or is not a file. */
export function readGitFile(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return '';
  return new TextDecoder().decode(readFileSync(path)).trim();
}
