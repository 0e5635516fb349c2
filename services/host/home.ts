import { mkdirSync, realpathSync } from 'node:fs';
import envPaths from 'env-paths';

/** The folder of all data, made if it is missing. One folder always gives the same path. */
export function openHome(folder = process.env.SIGHTLINE_HOME): string {
  const home = folder || envPaths('sightline', { suffix: '' }).data;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return realpathSync(home);
}
