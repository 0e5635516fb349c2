import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import launchEditor from 'launch-editor';
import { isInside } from '../services/base/files/real-path.ts';
import { ToolError } from '../services/base/tool-error.ts';

/** A dev server's root may be this many folders below the project, as in `apps/shop`. */
const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;
/** The editor tells only of a failure, and does so at once. */
const LAUNCH_MS = 1000;

const isFile = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isFile() ?? false;

async function foldersIn(parent: string): Promise<string[]> {
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  return entries.flatMap((entry) =>
    entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name) ? join(parent, entry.name) : [],
  );
}

/** A page can write any path into its console, so only files inside the projects are found. */
async function findFile(file: string, projects: string[]): Promise<string> {
  let folders = projects;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const paths = [...new Set(folders.map((folder) => resolve(folder, file)))].filter((path) =>
      projects.some((project) => isInside(project, path)),
    );
    const exists = await Promise.all(paths.map(isFile));
    const [found, other] = paths.filter((_, index) => exists[index]);
    if (found && (!other || depth === 0)) return found;
    if (found)
      throw new ToolError(
        'AMBIGUOUS',
        `${file} may be ${found} or ${other}.`,
        "Make the app's folder the project in Settings.",
      );
    folders = (await Promise.all(folders.map(foldersIn))).flat().slice(0, MAX_FOLDERS);
  }
  throw new ToolError(
    'NOT_FOUND',
    `${file} is not in ${projects[0]}.`,
    "Make the app's folder the project in Settings.",
  );
}

/** `projects` are searched in their order. */
export async function openInEditor(file: string, line: number, projects: string[]): Promise<void> {
  const path = await findFile(file, [...new Set(projects)]);
  await new Promise<void>((done, fail) => {
    setTimeout(done, LAUNCH_MS);
    launchEditor(`${path}:${line}`, (_, reason) => {
      const problem = reason ? `The editor did not open ${file}: ${reason}` : 'No editor is running.';
      fail(new ToolError('UNAVAILABLE', problem, 'Start your editor, or name its command in LAUNCH_EDITOR.'));
    });
  });
}
