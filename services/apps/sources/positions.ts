import { LEAST_UPPER_BOUND, originalPositionFor, sourceContentFor } from '@jridgewell/trace-mapping';
import { head } from '../../base/text/text.ts';
import { loadScript } from './scripts.ts';
import { fileOf, isLibrary, isLibraryUrl } from './source-map.ts';
import type { GeneratedPosition, MappedStack, OriginalPosition, PageView } from './types.ts';

const MAX_FRAMES = 50;
const MAX_LINE_LENGTH = 200;

/** The end of a frame, in V8's form and in Firefox's and Safari's. */
const FRAME = /(https?:\/\/\S{1,2000}):(\d+):(\d+)(?=\)?$)/gm;

export async function locate(
  page: PageView,
  positions: GeneratedPosition[],
): Promise<(OriginalPosition | undefined)[]> {
  const urls = [...new Set(positions.map(({ url }) => url))];
  const locators = new Map(
    await Promise.all(urls.map(async (url) => [url, await locatorFor(page, url)] as const)),
  );
  return positions.map(({ url, line, column }) =>
    line >= 1 && column >= 1 ? locators.get(url)?.(line, column) : undefined,
  );
}

export async function mapStack(page: PageView, stack: string): Promise<MappedStack> {
  const frames = [...stack.matchAll(FRAME)].slice(0, MAX_FRAMES);
  const places = await locate(
    page,
    frames.map(([, url = '', line, column]) => ({ url, line: Number(line), column: Number(column) })),
  );
  let index = 0;
  return {
    stack: stack.replace(FRAME, (frame) => {
      const place = places[index++];
      return place ? `${place.file}:${place.line}:${place.column}` : frame;
    }),
    origin: places.find((place) => place && !place.library),
  };
}

async function locatorFor(
  page: PageView,
  url: string,
): Promise<((line: number, column: number) => OriginalPosition | undefined) | undefined> {
  const script = await loadScript(page, url);
  if (!script) return undefined;
  const map = await script.map();
  const place = (source: string, line: number, column: number, content: string | null): OriginalPosition => {
    const file = fileOf(source);
    const text = content?.split('\n', line)[line - 1]?.trim();
    const library = isLibrary(file) || isLibraryUrl(url);
    return { file, line, column, text: text && head(text, MAX_LINE_LENGTH), library };
  };
  if (!map) return (line, column) => place(url, line, column, script.code);

  return (line, column) => {
    const needle = { line, column: column - 1 };
    const before = originalPositionFor(map, needle);
    const found = before.source ? before : originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND });
    if (found.source === null) return undefined;
    return place(found.source, found.line, found.column + 1, sourceContentFor(map, found.source));
  };
}
