// Reads the paths that Vite and its plugins write into the modules that they serve.
import { download } from '../../../../../apps/sources/download.ts';
import { moduleKey } from '../../../../../apps/sources/module-key.ts';
import { isLibraryUrl } from '../../../../../apps/sources/source-map.ts';

const MAX_MODULES_ASKED = 6;

/** The module's path from the server's root, by which hot updates name it. */
export function hotPathIn(code: string): string | undefined {
  return /__vite__createHotContext\("([^"]+)"\)/.exec(code)?.[1];
}

/** The server's folder, from the full path that components and style sheets carry. */
export function rootIn(code: string, key: string, hotPath?: string): string | undefined {
  const isOwnUrl = (path: string): boolean => path === key || path === hotPath;
  const paths = [...code.matchAll(/"((?:[A-Z]:)?\/[^"\n]+)"/g)].map(([, path = '']) => path);
  return (
    hotPath && paths.find((path) => path.endsWith(hotPath) && !isOwnUrl(path))?.slice(0, -hotPath.length)
  );
}

export async function findRoot(base: string, scripts: string[]): Promise<string | undefined> {
  const own = scripts.filter((url) => url.startsWith(base) && !isLibraryUrl(url) && !url.includes('/@fs/'));
  // A plain script carries no path.
  const telling = own.filter((url) => !/\.[cm]?[jt]s$/.test(new URL(url).pathname));
  for (const url of telling.slice(0, MAX_MODULES_ASKED)) {
    const code = (await download(url))?.text ?? '';
    const root = rootIn(code, moduleKey(url), hotPathIn(code));
    if (root) return root;
  }
  return undefined;
}
