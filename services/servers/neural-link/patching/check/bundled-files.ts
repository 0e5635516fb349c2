import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crawl, type LoadedPage, sourceFilesOf } from '../../../../apps/sources/modules.ts';
import { isSameSource } from '../../../../apps/sources/same-source.ts';
import { fileOf } from '../../../../apps/sources/source-map.ts';
import { servesStyles } from '../../../../apps/sources/styles.ts';
import { isInside } from '../../../../base/files/real-path.ts';

export interface BundledFile {
  /** The name by which source maps know it. */
  name: string;
  path: string;
  urls: string[];
  /** Whether the server's scripts were made from other text than the disk has. */
  differs: boolean;
}

/** Finds the project's files in a page's scripts by their source maps, whatever has built them. */
export async function bundledFilesOf(page: LoadedPage, project: string): Promise<BundledFile[]> {
  const found: BundledFile[] = [];
  const sheets = page.scripts.filter(servesStyles);
  for (const { file: name, text, scripts: urls, library } of await sourceFilesOf(await crawl(page))) {
    const path = library ? undefined : locate(name, project);
    const onDisk = path && (await readFile(path, 'utf8').catch(() => undefined));
    if (path && onDisk !== undefined)
      found.push({ name, path, urls, differs: !isSameSource(onDisk.trim(), text.trim()) });
  }
  for (const url of sheets) {
    const path = locate(fileOf(url), project);
    if (path) found.push({ name: fileOf(url), path, urls: [url], differs: false });
  }
  return found;
}

/** A map names a file from wherever the build ran, so its leading folders are dropped until the rest is found. */
function locate(name: string, project: string): string | undefined {
  const steps = name.split('/');
  const endings = steps.slice(0, Math.max(1, steps.length - 1)).map((_, index) => steps.slice(index));
  return endings
    .map((ending) => join(project, ...ending))
    .find((path) => isInside(project, path) && existsSync(path));
}
