// What Next.js's dev server does differently: scripts that cannot be downloaded, and full paths in source maps.
import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { LRUCache } from 'lru-cache';

/** React gives this address to the frames of a server component, with a counter as the query. */
const SERVER_FRAME = /^about:\/\/React\/\w+\/([^?]+)/;

const roots = new LRUCache<string, string>({ max: 1000 });

/** Where the dev server has the source map of a server's script, or of a module that webpack evaluates. */
export function nextMapUrl(pageUrl: string, scriptUrl: string): string | undefined {
  const filename =
    SERVER_FRAME.exec(scriptUrl)?.[1] ?? (scriptUrl.startsWith('webpack-internal:') ? scriptUrl : undefined);
  if (filename === undefined || !URL.canParse(pageUrl) || !pageUrl.startsWith('http')) return undefined;
  return new URL(`/__nextjs_source-map?filename=${encodeURIComponent(filename)}`, pageUrl).href;
}

/** A full path as it is named from its app's folder, which is the nearest one that holds `.next`. */
export function nameInNextApp(fullPath: string): string | undefined {
  // A page names this path, and looking at a network share would send it the user's credentials.
  if (!/^\/[^/\\]/.test(fullPath)) return undefined;
  const path = fullPath.replace(/^\/(?=[A-Za-z]:)/, '');
  const root = rootOf(dirname(path));
  return root ? relative(root, path).replaceAll(sep, '/') : undefined;
}

function rootOf(folder: string): string {
  const above = dirname(folder);
  const root =
    roots.get(folder) ?? (above === folder ? '' : existsSync(join(folder, '.next')) ? folder : rootOf(above));
  roots.set(folder, root);
  return root;
}
