import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { ToolError } from '../../../base/tool-error.ts';
import type { Code, PatchedFile } from './patch.ts';

const BY_HAND = 'Make the change in an editor; the diff shows it.';

/** Writes a file's patches to disk, unless it has changed since the first was made. Gives its path. */
export async function saveFile(
  code: Code,
  { file, onDisk, original, patches }: PatchedFile,
): Promise<string> {
  if (!onDisk) throw new ToolError('NOT_FOUND', `${file} was not found on this machine.`, BY_HAND);
  const { path, text } = onDisk;
  if (text.includes('\uFFFD'))
    throw new ToolError('UNSUPPORTED', `${path} is not UTF-8, and saving would damage it.`, BY_HAND);

  const patched = await code.call('transplant', file, { original, onDisk: text }, patches);
  if ((await readFile(path, 'utf8').catch(() => undefined)) !== text)
    throw new ToolError(
      'CONFLICT',
      `${path} has changed since it was patched, so nothing was saved.`,
      BY_HAND,
    );
  await writeFile(path, patched);
  return path;
}
