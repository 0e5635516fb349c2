import { mkdirSync, realpathSync } from 'node:fs';
import envPaths from 'env-paths';

export const DEFAULT_HOME = envPaths('sightline', { suffix: '' }).data;

/**
 * Returns the real path of the folder that holds all of Sightline's data, and creates the folder if
 * it is missing.
 */
export function openHome(folder = process.env.SIGHTLINE_HOME): string {
  const home = folder || DEFAULT_HOME;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return realpathSync(home);
}
