// Matches what a page has loaded with the files on disk.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import type { Load } from '../../../../../client/sources/scripts.ts';
import { fileOf } from '../../../../apps/sources/source-map.ts';
import { servesStyles, styleLanguageOf } from '../../../../apps/sources/styles.ts';
import type { DevServer } from '../dev-servers/dev-server.ts';
import type { PageState } from './code-state.ts';

const MAX_PARTIALS = 2000;

/** A file on disk that the page has loaded. */
export interface PageFile {
  path: string;
  /** The name by which source maps know it. */
  name: string;
  /** The newest load of each module that is made from it. */
  loads: Load[];
  /** `module` is a file that the dev server serves by itself. The others reach the page inside something else. */
  kind: 'module' | 'document' | 'partial' | 'bundled';
  /** For a bundled file: whether the bundle was made from other text than the disk has. */
  differs?: boolean;
}

export interface DatedFile extends PageFile {
  changedAt: number;
  /** When the page last fetched any of it. */
  loadedAt: number;
}

/** The files that a dev server serves one by one, and the page's HTML. */
export function servedFiles(
  server: DevServer,
  root: string,
  { loads, url, documentAt }: PageState,
): PageFile[] {
  const files = new Map<string, PageFile>();
  const onDisk = (address: string): string | undefined =>
    server.pathsOf(address, root).find((path) => existsSync(path));
  for (const load of loads) {
    const path = onDisk(load.url);
    if (!path || path.endsWith('.html')) continue;
    const file = files.get(path) ?? { path, name: fileOf(load.url), loads: [], kind: 'module' };
    // The server's own time is the safer one, because the page's clock stands still while the machine sleeps.
    file.loads.push({ ...load, at: Math.max(load.at, server.changeTimeOf(load.url) ?? 0) });
    files.set(path, file);
  }
  const page = URL.parse(url);
  const pages = page?.pathname.endsWith('.html')
    ? [url]
    : [URL.parse('index.html', url)?.href, `${server.base}index.html`];
  const path = pages.map((address) => address && onDisk(address)).find(Boolean);
  if (path)
    files.set(path, { path, name: basename(path), loads: [{ url, at: documentAt }], kind: 'document' });
  return [...files.values()];
}

/** The style sheets that others import. The page gets each as a part of those. */
export async function partialsOf(files: PageFile[], root: string): Promise<PageFile[]> {
  const partials = new Map<string, PageFile>();
  const known = new Set(files.map(({ path }) => path));
  for (const file of files) {
    const loads = file.kind === 'module' ? file.loads.filter(({ url }) => servesStyles(url)) : [];
    const reached = new Set(loads.length > 0 ? [file.path] : []);
    for (const path of reached) {
      if (partials.size >= MAX_PARTIALS) break;
      for (const imported of await stylesImportedBy(path, root)) reached.add(imported);
      if (known.has(path)) continue;
      const earlier = partials.get(path)?.loads ?? [];
      partials.set(path, { path, name: path, loads: [...earlier, ...loads], kind: 'partial' });
    }
  }
  return [...partials.values()];
}

async function stylesImportedBy(path: string, root: string): Promise<string[]> {
  const text = await readFile(path, 'utf8').catch(() => '');
  const specifiers = [...text.matchAll(/@(?:use|forward|import) +(?:url\()?["']([^"'\n]+)["']/g)];
  return specifiers.flatMap(([, specifier = '']) => {
    const stem = /^[@~]\//.test(specifier)
      ? join(root, 'src', specifier.slice(2))
      : join(specifier.startsWith('/') ? root : dirname(path), specifier);
    const stems = [
      stem,
      join(dirname(stem), `_${basename(stem)}`),
      join(stem, '_index'),
      join(stem, 'index'),
    ];
    const extensions = styleLanguageOf(stem) ? [''] : [extname(path), '.scss', '.sass', '.less', '.css'];
    return (
      stems.flatMap((one) => extensions.map((extension) => one + extension)).find((one) => existsSync(one)) ??
      []
    );
  });
}

/** Adds each file's times, and leaves out those that have been deleted. */
export async function dated(files: PageFile[]): Promise<DatedFile[]> {
  const stats = await Promise.all(files.map(({ path }) => stat(path).catch(() => undefined)));
  return files.flatMap((file, index) => {
    const found = stats[index];
    if (!found?.isFile()) return [];
    // A tool can set the modification time to the future, while the time of the last change of status is always real.
    const changedAt = Math.floor(Math.min(found.mtimeMs, found.ctimeMs));
    return { ...file, changedAt, loadedAt: Math.max(...file.loads.map(({ at }) => at)) };
  });
}
