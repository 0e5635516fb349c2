import { AnyMap, type TraceMap } from '@jridgewell/trace-mapping';
import { isLoopbackHost } from '../../base/net/loopback.ts';
import { fileAt, nameInApp } from './app-folder.ts';
import { isNextChunk } from './next-js.ts';
import { fileInNuxt, NUXT_BASE } from './nuxt.ts';

const MAP_COMMENT = '//# sourceMappingURL=';

/** Splits a script into its code and the URL in its closing source map comment. */
export function splitMapComment(script: string): { code: string; mapUrl?: string } {
  const start = script.lastIndexOf(MAP_COMMENT);
  if (start === -1) return { code: script };
  const rest = script.slice(start + MAP_COMMENT.length);
  const mapUrl = /^\S+/.exec(rest)?.[0];
  const isFollowedByCode = /\S/.test(rest.slice(mapUrl?.length).replace(/\/\/.*/g, ''));
  return mapUrl && !isFollowedByCode ? { code: script.slice(0, start), mapUrl } : { code: script };
}

export function withInlineMap(code: string, map: object): string {
  const encoded = Buffer.from(JSON.stringify(map)).toString('base64');
  return `${code}\n${MAP_COMMENT}data:application/json;base64,${encoded}`;
}

export async function readDataUrl(url: string): Promise<string> {
  return (await fetch(url)).text();
}

/** Undefined if the text is not a source map. Its sources resolve against `url`. */
export function parseMap(json: string, url: string): TraceMap | undefined {
  try {
    return new AnyMap(json, url);
  } catch {
    return undefined;
  }
}

/** The name that a developer knows a source by: `src/Cart.jsx` for its URL on a dev server or in a bundle. */
export function fileOf(sourceUrl: string): string {
  const onDisk = fullPathOf(sourceUrl);
  if (onDisk) return nameInApp(onDisk);
  return decoded(URL.parse(sourceUrl)?.pathname ?? sourceUrl)
    .replace(/^\/(\.\/)*(_nuxt\/)?/, '')
    .replace(/^@fs(\/(?=[A-Za-z]:))?/, '');
}

/** Where a source is on this machine, if its URL tells. */
export function fullPathOf(sourceUrl: string): string | undefined {
  const url = URL.parse(sourceUrl);
  if (!url || !(/^(?:file|webpack-internal):/.test(url.protocol) || isLoopbackHost(url.hostname)))
    return undefined;
  const path = decoded(url.pathname);
  const inNuxt = path.startsWith(NUXT_BASE)
    ? fileInNuxt(url.origin, path.slice(NUXT_BASE.length))
    : undefined;
  return inNuxt ?? fileAt(path.replace(/^(\/_nuxt)?\/@fs/, ''));
}

function decoded(path: string): string {
  return path.replace(/(%[\da-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );
}

const LIBRARY_FOLDER =
  /(?:^|\/)(?:node_modules|@vite|@id|@ng|@sightline|webpack|\[turbopack\]|\.svelte-kit|\.nuxt|sb-(?:manager|addons|preview)|__devtools|__nuxt_\w+)\/|(?:^|\/)@react-refresh/;

export function isLibrary(file: string): boolean {
  return LIBRARY_FOLDER.test(file);
}

/** Whether a script's URL is a library's. Vite serves those from its `cacheDir`, which may have any name. */
export function isLibraryUrl(url: string): boolean {
  return isLibrary(fileOf(url)) || isNextChunk(url) || /\/deps\/[^/?]+\.js\?v=[\da-f]{8}/.test(url);
}
