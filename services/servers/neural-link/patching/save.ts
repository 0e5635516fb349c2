import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { ToolError } from '../../../base/tool-error.ts';
import type { Code, PatchedFile } from './patch.ts';

export const BY_HAND = 'Read the file, make the change in it, and call check_app.';

/** A change to a file on disk. */
export interface FileWrite {
  path: string;
  before: string;
  after: string;
}

/** What saving a file's patches would write. Throws if the file has changed since the first of them was made. */
export async function planSave(
  code: Code,
  { file, onDisk, original, text, patches }: PatchedFile,
): Promise<FileWrite> {
  if (!onDisk) throw new ToolError('NOT_FOUND', `${file} was not found on this machine.`, BY_HAND);
  const { path, text: before } = onDisk;
  requireUtf8(path, before);
  await requireUnchanged(path, before);
  const after =
    original === before ? text : await code.call('transplant', file, { original, onDisk: before }, patches);
  return { path, before, after };
}

/** Writes nothing unless every file still has the text that its change starts from. */
export async function writeAll<Write extends FileWrite>(
  writes: Write[],
  onWritten: (write: Write) => Promise<void> | void,
): Promise<void> {
  for (const { path, before } of writes) await requireUnchanged(path, before);
  for (const write of writes) {
    await writeFile(write.path, write.after);
    await onWritten(write);
  }
}

export function requireUtf8(path: string, text: string): void {
  if (text.includes('\uFFFD'))
    throw new ToolError('UNSUPPORTED', `${path} is not UTF-8, and saving would damage it.`, BY_HAND);
}

async function requireUnchanged(path: string, text: string): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) !== text)
    throw new ToolError(
      'CONFLICT',
      `${path} has changed on disk meanwhile, so nothing was written.`,
      BY_HAND,
    );
}
