// Next.js's dev server has scripts that cannot be downloaded, and serves their source maps on request.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { appFolderOf } from './app-folder.ts';

/** React gives this address to the frames of a server component, encoded again and with a counter at the end. */
const SERVER_FRAME = /^about:\/\/React\/\w+\/(.+?)(?:\?\d+)?$/;

/** Where the dev server has the source map of a server's script, or of a module that webpack evaluates. */
export function nextMapUrl(pageUrl: string, scriptUrl: string): string | undefined {
  const filename =
    SERVER_FRAME.exec(scriptUrl)?.[1]?.replaceAll('%25', '%') ??
    (scriptUrl.startsWith('webpack-internal:') ? scriptUrl : undefined);
  return filename === undefined ? undefined : mapUrlOf(pageUrl, filename);
}

/** A module that a hot update of Turbopack's has replaced goes by its chunk's address and its own id. */
export function chunkOfUpdate(scriptUrl: string): string | undefined {
  return /^(http[^?]*\/_next\/static\/[^?]+)\?id=/.exec(scriptUrl)?.[1];
}

/** The dev server knows such a module by its chunk's path on disk. `source` is any file of the same app. */
export function updateMapUrl(pageUrl: string, scriptUrl: string, source: string): string | undefined {
  const app = appFolderOf(source);
  const output = [join(app, '.next/dev'), join(app, '.next')].find((folder) => app && existsSync(folder));
  return (
    output &&
    mapUrlOf(
      pageUrl,
      pathToFileURL(output).href +
        scriptUrl.slice(scriptUrl.indexOf('/static/', scriptUrl.indexOf('/_next/'))),
    )
  );
}

function mapUrlOf(pageUrl: string, filename: string): string | undefined {
  if (!URL.canParse(pageUrl) || !pageUrl.startsWith('http')) return undefined;
  return new URL(`/__nextjs_source-map?filename=${encodeURIComponent(filename)}`, pageUrl).href;
}

/** The addresses of the modules that a chunk of webpack's evaluates, each of which has a source map of its own. */
export function evaluatedModulesIn(code: string): string[] {
  return [...code.matchAll(/\/\/# sourceURL=(webpack-internal:[^\\"\s]+)/g)].map(([, url = '']) => url);
}

/** Whether a script of the dev server holds nothing but libraries and Next.js's own code. */
export function isNextChunk(url: string): boolean {
  return /\/_next\/static\/chunks\/(?:\w{0,8}next_dist_|node_modules_|%5Bturbopack|\[turbopack|turbopack-|(?:main-app|webpack|app-pages-internals)\.js)/.test(
    url,
  );
}
