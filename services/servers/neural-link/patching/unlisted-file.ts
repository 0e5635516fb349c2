import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import type { SourceFile } from '../../../apps/sources/modules.ts';
import { realPathOf } from '../../../base/files/real-path.ts';
import { whyPrivate } from '../../browser/private-files.ts';
import type { PatchingDependencies } from './dependencies.ts';
import { findInProject } from './project-file.ts';

const APP_CODE = /\.(?:[jt]sx?|p?css|s[ac]ss|less|html)$/;
const NOT_APP_CODE = /(?:^|\/)(?:\.|node_modules\/)|\.config\.\w+$/;

/**
 * Finds a file by its path in the project, for the server code and the styles that a bundle's source maps leave out.
 * Whether the app uses it shows only when the dev server answers the edit with an update.
 */
export async function findUnlistedFile(
  context: PatchingDependencies,
  project: string,
  name: string,
): Promise<SourceFile | undefined> {
  const path = findInProject(project, name, resolve(project, name));
  const file = path && relative(realPathOf(project), path).replaceAll('\\', '/');
  if (
    !path ||
    !file ||
    !APP_CODE.test(file) ||
    NOT_APP_CODE.test(file) ||
    (await whyPrivate(context, realPathOf(project), path))
  )
    return undefined;
  return { file, path, text: await readFile(path, 'utf8'), library: false, scripts: [] };
}
