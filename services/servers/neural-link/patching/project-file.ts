import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, realPathOf } from '../../../base/files/real-path.ts';

/**
 * Finds the project's file that a source map names. Unless it gives the full path, a map names a file from wherever
 * the build ran, so leading folders are dropped until the rest is found.
 */
export function findInProject(project: string, name: string, fullPath?: string): string | undefined {
  const steps = name.split('/');
  const endings = steps.slice(0, Math.max(1, steps.length - 1)).map((_, index) => steps.slice(index));
  const folder = realPathOf(project);
  return (fullPath ? [fullPath] : endings.map((ending) => join(folder, ...ending)))
    .filter((path) => existsSync(path))
    .map((path) => realPathOf(path))
    .find((path) => isInside(folder, path));
}
