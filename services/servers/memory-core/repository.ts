import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { realPathOf } from '../../base/files/real-path.ts';
import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { commonGitFolder, readGitFile } from '../../data/project/git-folder.ts';

export interface Repository {
  /** The top of the worktree that the caller is in. */
  worktree: string;
  /** The main worktree where there is one, since the others come and go. */
  checkout: string;
  /** Names the repository on this machine: its main worktree, else its git folder, else the project. */
  folder: string;
  /** The same for every clone, such as `github.com/acme/shop`. */
  origin?: string;
  /** The value of `sightline.memory` in git's config, with which a user chooses the archive. */
  chosenName?: string;
}

/**
 * Reads git's files directly. If git were run and were missing or refused the folder, the project
 * would get a different, empty archive.
 */
export function repositoryOf(project: string): Repository {
  const start = realPathOf(project);
  let worktree = start;
  while (!existsSync(join(worktree, '.git'))) {
    if (dirname(worktree) === worktree) return { worktree: start, checkout: start, folder: start };
    worktree = dirname(worktree);
  }
  const gitFolder = commonGitFolder(worktree);
  const config = readGitFile(join(gitFolder, 'config'));
  const folder = withoutDotGit(gitFolder);
  const url = configValue(config, 'remote "origin"', 'url');
  return {
    worktree,
    checkout: folder === gitFolder ? worktree : folder,
    folder,
    origin: url && originOf(url, folder),
    chosenName: configValue(config, 'sightline', 'memory'),
  };
}

function configValue(config: string, section: string, key: string): string | undefined {
  const body = config.split(/^[ \t]*\[/m).find((part) => part.startsWith(`${section}]`));
  const value = new RegExp(`^[ \\t]*${key}[ \\t]*=(.*)`, 'm').exec(body ?? '')?.[1];
  return value?.trim().replace(/^"|"$/g, '') || undefined;
}

/** Drops what differs between clones: the protocol, the login, the port and `.git`. */
function originOf(url: string, folder: string): string {
  const remote =
    /^\w[\w+]*:\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/(.+)|^(?:[^/@]+@)?([^/:]{2,}):(?!\/\/)\/?(.+)/.exec(url);
  if (!remote) return withoutDotGit(realPathOf(resolve(folder, url.replace(/^file:\/\//, ''))));
  const [, host = remote[3], path = remote[4]] = remote;
  return withoutTrailingSlashes(`${host}/${path}`)
    .replace(/\.git$/, '')
    .toLowerCase();
}

function withoutDotGit(path: string): string {
  return basename(path) === '.git' ? dirname(path) : path;
}
