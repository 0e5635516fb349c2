import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';

const LOSS_NOTE = 'what-was-lost.txt';

/** Where the damaged files of a store's tables are kept. Sightline deletes nothing in it. */
export function damagedFolderOf(store: string): string {
  return join(store, 'damaged');
}

/** The folder that takes the files which one repair removes from a table. */
export class DamagedFiles {
  readonly folder: string;
  readonly #table: string;
  readonly #moved: { from: string; to: string }[] = [];

  constructor(table: string) {
    this.#table = table;
    const time = new Date().toISOString().replaceAll(':', '-');
    this.folder = join(damagedFolderOf(dirname(table)), `${basename(table)}-${time}`);
  }

  async take(path: string): Promise<void> {
    const to = join(this.folder, relative(dirname(this.#table), path));
    await mkdir(dirname(to), { recursive: true });
    await rename(path, to);
    this.#moved.push({ from: path, to });
  }

  async putBack(): Promise<void> {
    for (const { from, to } of this.#moved.splice(0).reverse()) await rename(to, from);
    await rm(this.folder, { recursive: true, force: true });
  }

  async noteLoss(text: string): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await writeFile(join(this.folder, LOSS_NOTE), `${text}\n`, { flush: true });
  }
}

/**
 * Describes the data that repairs of a table have lost. Each loss is reported until the user
 * removes its folder.
 */
export function lossesOf(table: string): string[] {
  return damagedFoldersOf(dirname(table), `${basename(table)}-`).flatMap((folder) => {
    const note = join(folder, LOSS_NOTE);
    if (!existsSync(note)) return [];
    const loss = readFileSync(note, 'utf8').trim();
    return `${loss} The damaged files are in ${folder}. Remove that folder to end this notice.`;
  });
}

/** Lists the repair folders of all tables whose names start with `prefix`. */
export function damagedFoldersOf(store: string, prefix: string): string[] {
  const parent = damagedFolderOf(store);
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => join(parent, name));
}
