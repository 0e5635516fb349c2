import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hasCode } from '../base/errors.ts';

/** In the order of their paths. Lists again if a folder goes while it is being listed. */
export function filesIn(folder: string): string[] {
  for (;;) {
    try {
      return readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .sort();
    } catch (error) {
      if (!hasCode(error, 'ENOENT') || (error as NodeJS.ErrnoException).path === folder) throw error;
    }
  }
}

/**
 * Every file of a folder that a host may be changing. If a file comes or goes meanwhile, all are read again:
 * passing over a file that has gone would miss a text that compaction has just moved to a new one.
 */
export function contentsOf(folder: string): Map<string, Buffer> {
  for (;;) {
    const files = filesIn(folder);
    try {
      const contents = new Map(files.map((file) => [file, readFileSync(file)]));
      if (isDeepStrictEqual(filesIn(folder), files)) return contents;
    } catch (error) {
      if (!hasCode(error, 'ENOENT')) throw error;
    }
  }
}

/** The text of all files in a folder, to show that something is or is not on disk. */
export function storedText(folder: string): string {
  return [...contentsOf(folder).values()].join('\n');
}

/** In any letter case, since an index holds lower-case words. */
export function filesHolding(folder: string, text: string): string[] {
  return [...contentsOf(folder)]
    .filter(([, bytes]) => bytes.toString('latin1').toLowerCase().includes(text.toLowerCase()))
    .map(([file]) => file);
}

/** A limit on file size refuses a process's writes as a full disk does, and needs no mount. */
export function limitFileSize(pid: number, bytes: number | 'unlimited'): void {
  execFileSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
}
