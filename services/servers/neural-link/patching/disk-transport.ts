import { readFile } from 'node:fs/promises';
import type { SourceFile } from '../../../apps/sources/modules.ts';
import { isSameSource } from '../../../apps/sources/same-source.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { PatchTransport } from './dev-servers/dev-server.ts';
import type { PatchedFile, Unpatched } from './patch.ts';
import { findInProject } from './project-file.ts';
import { BY_HAND, requireUtf8, writeAll } from './save.ts';

export const ON_DISK = 'the file on disk';

/** Patches by editing the project's file, where the dev server offers no other way. The server sends the update. */
export class DiskTransport implements PatchTransport {
  readonly reach = ON_DISK;
  readonly #project: string;
  /** What was last written to each file. */
  readonly #written = new Map<string, string>();

  constructor(project: string) {
    this.#project = project;
  }

  async read({ file, path: fullPath, text: served }: SourceFile): Promise<Unpatched> {
    const path = findInProject(this.#project, file, fullPath);
    if (!path) {
      const cause = `${file} can be patched only on disk, and it is not in the project, ${this.#project}.`;
      throw new ToolError('FORBIDDEN', `${cause} Nothing was changed.`, BY_HAND);
    }
    const text = await readFile(path, 'utf8');
    requireUtf8(path, text);
    // The name alone could belong to another project's file.
    if (!isSameSource(text.trim(), served.trim())) {
      const cause = `${path} is not the code that the page runs as ${file}, so nothing was changed.`;
      throw new ToolError('CONFLICT', cause, 'check_app says whether the page is behind the disk.');
    }
    return { original: text, onDisk: { path, text } };
  }

  update(from: PatchedFile, to: PatchedFile): Promise<void> {
    return this.#write(to, from.text);
  }

  withdraw(earlier: PatchedFile): Promise<void> {
    return this.#write(earlier, this.#written.get(earlier.file) ?? earlier.text);
  }

  async holds({ onDisk, text }: PatchedFile): Promise<boolean> {
    return text === (await readFile(onDisk?.path ?? '', 'utf8').catch(() => undefined));
  }

  passOn = (): Promise<void> => Promise.resolve();
  release = (): Promise<void> => Promise.resolve();

  async #write({ file, onDisk, text }: PatchedFile, before: string): Promise<void> {
    await writeAll(
      [{ path: onDisk?.path ?? '', before, after: text }],
      () => void this.#written.set(file, text),
    );
  }
}
