import { AnyMap, type TraceMap } from '@jridgewell/trace-mapping';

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
  const path = URL.canParse(sourceUrl) ? new URL(sourceUrl).pathname : sourceUrl;
  const name = path.replace(/(%[\da-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );
  return name.replace(/^\/(\.\/)*/, '').replace(/^@fs(\/(?=[A-Za-z]:))?/, '');
}

export function isLibrary(file: string): boolean {
  return /(^|\/)(node_modules\/|@vite\/|@id\/|@react-refresh|@sightline\/|webpack\/)/.test(file);
}

/** Whether a script's URL is a library's. Vite serves those from its `cacheDir`, which may have any name. */
export function isLibraryUrl(url: string): boolean {
  return isLibrary(fileOf(url)) || /\/deps\/[^/?]+\.js\?v=[\da-f]{8}/.test(url);
}
