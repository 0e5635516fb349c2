import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { ToolError } from '../tool-error.ts';
import { isInside, realPathOf } from './real-path.ts';

/** Only a shell expands `~`, so a path from a file, a form or a client's entry still has it. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Returns the absolute path of a folder that a person has named, and throws if there is none. */
export function requireProject(path: string, hint: string): string {
  const folder = resolve(expandHome(path));
  if (isFolder(folder)) return folder;
  throw new ToolError('NOT_FOUND', `The project ${folder} is not a folder.`, hint);
}

/** Says why a folder cannot be a project. Editors start their servers in such folders. */
export function whyNoProject(folder: string): string | undefined {
  if (!isFolder(folder)) return `The project ${folder} is not a folder.`;
  const real = realPathOf(folder);
  if (dirname(real) === real) return `${real} is a root folder, not a project.`;
  if (isInside(real, realPathOf(homedir())))
    return `${real} is a home folder, or holds one, and is not a project.`;
  return undefined;
}

export const NAME_THE_PROJECT =
  'Name the folder with set_project, as in run_script: return tools.set_project({path: "/the/folder"}). The person can also run "sightline install CLIENT --project DIR".';
