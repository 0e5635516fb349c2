import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { ToolError } from '../../pipeline/tool-error.ts';

const HINT = "Start the agent in the project's own folder, or give the host --project DIR.";

/** The real path of a folder that may be indexed. */
export function projectRoot(project: string): string {
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ToolError('NOT_FOUND', `The project ${project} is not a folder.`, HINT);
  }
  const root = realpathSync.native(project);
  if (dirname(root) === root) {
    throw new ToolError('FORBIDDEN', `${root} is a root folder, not a project.`, HINT);
  }
  if (join(realHome(), sep).startsWith(join(root, sep))) {
    throw new ToolError('FORBIDDEN', `${root} is a home folder, or holds one, and is not a project.`, HINT);
  }
  return root;
}

function realHome(): string {
  const home = homedir();
  return statSync(home, { throwIfNoEntry: false }) ? realpathSync.native(home) : home;
}
