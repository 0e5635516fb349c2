import { type FileHandle, open } from 'node:fs/promises';
import { hasCode } from '../errors.ts';

const BLOCK_BYTES = 128 * 1024;
const NEWLINE = 0x0a;

/**
 * Yields the lines of a file that end before the offset `end`, last line first, each with its
 * offset. A missing file has no lines.
 */
export async function* linesBackwards(
  path: string,
  end?: number,
): AsyncGenerator<{ line: string; offset: number; length: number }, void> {
  let file: FileHandle;
  try {
    file = await open(path);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return;
    throw error;
  }

  try {
    let start = end ?? (await file.stat()).size;
    let unread = Buffer.alloc(0);
    while (start > 0) {
      const block = Buffer.alloc(Math.min(BLOCK_BYTES, start));
      start -= block.length;
      await file.read(block, 0, block.length, start);
      unread = Buffer.concat([block, unread]);

      while (unread.length > 0) {
        const newline = unread.lastIndexOf(NEWLINE);
        if (newline === -1 && start > 0) break;
        const line = unread.toString('utf8', newline + 1);
        if (line) yield { line, offset: start + newline + 1, length: unread.length - newline - 1 };
        unread = unread.subarray(0, Math.max(newline, 0));
      }
    }
  } finally {
    await file.close();
  }
}
