import { mkdirSync, realpathSync } from 'node:fs';
import envPaths from 'env-paths';
import { messageOf } from './errors.ts';
import { expandHome } from './files/folders.ts';
import { ToolError } from './tool-error.ts';

export const DEFAULT_HOME = envPaths('sightline', { suffix: '' }).data;

/**
 * Returns the real path of the folder that holds all of Sightline's data, and creates the folder if
 * it is missing.
 */
export function openHome(folder = process.env.SIGHTLINE_HOME): string {
  const home = folder ? expandHome(folder) : DEFAULT_HOME;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    const problem = `${home} cannot be Sightline's folder: ${messageOf(error)}.`;
    throw new ToolError('UNAVAILABLE', problem, 'Set SIGHTLINE_HOME to a folder that you may write to.');
  }
  return realpathSync(home);
}
