import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

/** In any letter case, since an index holds lower-case words. */
export function filesHolding(folder: string, text: string): string[] {
  return filesIn(folder).filter((file) =>
    readFileSync(file, 'latin1').toLowerCase().includes(text.toLowerCase()),
  );
}
