import { contentsOf } from './disk.ts';

/** Everything in a folder's files, for showing that something is or is not on disk. */
export function storedText(folder: string): string {
  return [...contentsOf(folder).values()].join('\n');
}
