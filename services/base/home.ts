import { mkdirSync, realpathSync } from 'node:fs';
import envPaths from 'env-paths';

export const DEFAULT_HOME = envPaths('sightline', { suffix: '' }).data;

/** The folder of all data, made if it is missing. One folder always gives the same path. */
export function openHome(folder = process.env.SIGHTLINE_HOME): string {
  const home = folder || DEFAULT_HOME;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return realpathSync(home);
}
