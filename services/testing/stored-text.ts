import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Everything in a folder's files, for showing that something is or is not on disk. */
export function storedText(folder: string): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
}
