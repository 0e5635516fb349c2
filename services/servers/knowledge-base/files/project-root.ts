import { isFolder, NAME_THE_PROJECT, whyNoProject } from '../../../base/files/folders.ts';
import { realPathOf } from '../../../base/files/real-path.ts';
import { ToolError } from '../../../base/tool-error.ts';

/** Returns the project's real path, and throws if the folder must not be indexed. */
export function projectRoot(project: string): string {
  const problem = whyNoProject(project);
  if (problem) throw new ToolError(isFolder(project) ? 'FORBIDDEN' : 'NOT_FOUND', problem, NAME_THE_PROJECT);
  return realPathOf(project);
}
