import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION = manifest.version;

/** This module lies two folders deep, both as source and when built. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A file of the Node build, such as `sightline.js`, or `embedder.worker.js` for `embedder.worker.ts`. */
export function builtFile(name: string): string {
  return join(PACKAGE_ROOT, 'dist', 'node', name);
}
