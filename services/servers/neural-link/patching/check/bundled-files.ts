import { readFile } from 'node:fs/promises';
import { crawl, type LoadedPage, sourceFilesOf } from '../../../../apps/sources/modules.ts';
import { isSameSource } from '../../../../apps/sources/same-source.ts';
import { fileOf } from '../../../../apps/sources/source-map.ts';
import { servesStyles } from '../../../../apps/sources/styles.ts';
import { findInProject } from '../project-file.ts';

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
  for (const { file: name, path: fullPath, text, scripts: urls, library } of await sourceFilesOf(
    await crawl(page),
  )) {
    const path = library ? undefined : findInProject(project, name, fullPath);
    const onDisk = path && (await readFile(path, 'utf8').catch(() => undefined));
    if (path && onDisk !== undefined)
      found.push({ name, path, urls, differs: !isSameSource(onDisk.trim(), text.trim()) });
  }
  for (const url of sheets) {
    const path = findInProject(project, fileOf(url));
    if (path) found.push({ name: fileOf(url), path, urls: [url], differs: false });
  }
  return found;
}
