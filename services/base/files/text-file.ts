// Reads and writes files that a person also edits, with errors that are meant for that person.
import { readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import { hasCode, messageOf } from '../errors.ts';
import { decodeText } from '../json/jsonc.ts';
import { ToolError } from '../tool-error.ts';

/** A missing file counts as empty. A byte order mark is kept, so that writing the text back keeps it too. */
export function readTextFile(path: string): string {
  try {
    return decodeText(path, readFileSync(path), { keepBom: true });
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return '';
    throw fileFailure(path, 'read', error);
  }
}

export function writeTextFile(path: string, text: string, options: { mode?: number } = {}): void {
  try {
    writeFileSync(path, text, options);
  } catch (error) {
    throw fileFailure(path, 'written', error);
  }
}

export function fileFailure(path: string, action: string, error: unknown): ToolError {
  if (error instanceof ToolError) return error;
  if (hasCode(error, 'EISDIR'))
    return new ToolError('INVALID_ARGUMENT', `${path} is a folder, not a file.`, 'Move that folder away.');
  const isFileInTheWay = hasCode(error, 'ENOTDIR') || hasCode(error, 'EEXIST');
  return new ToolError(
    'UNAVAILABLE',
    `${path} cannot be ${action}: ${isFileInTheWay ? 'a file stands where a folder should be' : messageOf(error)}.`,
    isFileInTheWay ? 'Move that file away.' : 'Check its permissions, and the space on its disk.',
  );
}
