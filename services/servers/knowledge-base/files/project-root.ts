import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { isInside, realPathOf } from '../../../base/files/real-path.ts';
import { ToolError } from '../../../base/tool-error.ts';

const HINT = "Start the agent in the project's own folder, or give the host --project DIR.";

/** Returns the project's real path, and throws if the folder must not be indexed. */
export function projectRoot(project: string): string {
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ToolError('NOT_FOUND', `The project ${project} is not a folder.`, HINT);
  }
  const root = realPathOf(project);
  if (dirname(root) === root) {
    throw new ToolError('FORBIDDEN', `${root} is a root folder, not a project.`, HINT);
  }
  if (isInside(root, realPathOf(homedir()))) {
    throw new ToolError('FORBIDDEN', `${root} is a home folder, or holds one, and is not a project.`, HINT);
  }
  return root;
}
