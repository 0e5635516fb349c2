import { eachMapping, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { LRUCache } from 'lru-cache';
import { download, mayDownload } from '../../../../apps/sources/download.ts';
import { learnNuxtProject } from '../../../../apps/sources/nuxt.ts';
import {
  fileOf,
  isLibrary,
  isLibraryUrl,
  parseMap,
  readDataUrl,
  splitMapComment,
} from '../../../../apps/sources/source-map.ts';

const MAX_CACHED_CHARACTERS = 128 * 1024 * 1024;
/** Nobody writes a longer line by hand, so a script that has one and no source map was minified. */
const MAX_WRITTEN_LINE = 2000;
const MAX_INDENT = 200;

/** A script as the page's debugger reports it. An inline script starts in the middle of its document. */
export interface ScriptInfo {
  key: string;
  url: string;
  pageUrl: string;
  sourceMapURL?: string;
  startLine: number;
  startColumn: number;
}

/** Lines and columns count from 0, as in the DevTools Protocol. */
export interface ScriptPosition {
  lineNumber: number;
  columnNumber: number;
}

export interface SourceLocation {
  file: string;
  line: number;
  isLibrary: boolean;
  /** Set for generated code that has no source map, whose place therefore opens nowhere. */
  isUnmapped?: boolean;
}

/** The code that a page really runs. The dev server may have a newer one under the same URL. */
export class LoadedScript {
  readonly info: ScriptInfo;
  readonly code: string;
  readonly #map?: TraceMap;
  readonly #lineStarts: number[];
  readonly #isMinified: boolean;
  readonly #sourceLines = new Map<string, string[] | undefined>();

  constructor(info: ScriptInfo, code: string, map?: TraceMap) {
    this.info = info;
    this.code = code;
    this.#map = map;
    const breaks = [...code.matchAll(/\r\n|[\n\r\u2028\u2029]/g)];
    this.#lineStarts = [0, ...breaks.map(({ index, 0: text }) => index + text.length)];
    this.#isMinified = this.#lineStarts.some(
      (start, line, all) => (all[line + 1] ?? code.length) - start > MAX_WRITTEN_LINE,
    );
  }

  /** The files that it was made from. */
  get files(): string[] {
    if (this.#map) return this.#map.resolvedSources.map(fileOf);
    return this.#isMinified ? [] : [this.#ownFile];
  }

  get #ownFile(): string {
    return fileOf(this.info.url).replace(/(^|\/)$/, '$1index.html');
  }

  offsetOf({ lineNumber, columnNumber }: ScriptPosition): number {
    const line = lineNumber - this.info.startLine;
    return (this.#lineStarts[line] ?? 0) + columnNumber - (line === 0 ? this.info.startColumn : 0);
  }

  positionOf(offset: number): ScriptPosition {
    const { line, column } = this.#lineAndColumn(offset);
    const { startLine, startColumn } = this.info;
    return { lineNumber: line + startLine, columnNumber: column + (line === 0 ? startColumn : 0) };
  }

  /** Undefined for code that a tool has added, such as that of hot updates. */
  originalAt(offset: number): SourceLocation | undefined {
    const isInLibrary = isLibraryUrl(this.info.url);
    if (!this.#map) {
      const line = this.positionOf(offset).lineNumber + 1;
      return { file: this.#ownFile, line, isLibrary: isInLibrary, isUnmapped: this.#isMinified };
    }
    const found = this.#mappingAt(offset);
    if (!found?.source) return undefined;
    const file = fileOf(found.source);
    return { file, line: found.line, isLibrary: isInLibrary || isLibrary(file) };
  }

  /** The name that the source had for the identifier at an offset, if the source map says so. */
  originalNameAt(offset: number): string | undefined {
    const [here, before] = [this.#mappingAt(offset), this.#mappingAt(offset - 1)];
    const startsHere = here?.line !== before?.line || here?.column !== before?.column;
    return (startsHere && here?.name) || undefined;
  }

  /** The offsets of all code that was made from a line of a file. */
  offsetsOfLine(file: string, line: number): number[] {
    if (!this.#map) {
      const [start, end = this.code.length] = this.#lineStarts.slice(line - 1 - this.info.startLine);
      if (start === undefined || line <= this.info.startLine) return [];
      return [...this.code.slice(start, end).matchAll(/[\w$]+/g)].map(({ index }) => start + index);
    }
    const source = this.#sourceOf(file);
    const offsets: number[] = [];
    eachMapping(this.#map, (mapping) => {
      if (mapping.originalLine !== line || mapping.source !== source) return;
      const offset = (this.#lineStarts[mapping.generatedLine - 1] ?? 0) + mapping.generatedColumn;
      // A map that knows only lines, as Rsbuild's does, points at the indentation.
      offsets.push(offset + Math.max(0, this.code.slice(offset, offset + MAX_INDENT).search(/[^ \t]/)));
    });
    return offsets;
  }

  /** Undefined if the source map does not hold the file's text. */
  linesOf(file: string): string[] | undefined {
    if (!this.#sourceLines.has(file)) {
      const text = this.#map
        ? sourceContentFor(this.#map, this.#sourceOf(file) ?? '')
        : '\n'.repeat(this.info.startLine) + this.code;
      this.#sourceLines.set(file, text?.split(/\r?\n/));
    }
    return this.#sourceLines.get(file);
  }

  #sourceOf(file: string): string | undefined {
    return this.#map?.resolvedSources.find((source) => fileOf(source) === file);
  }

  #mappingAt(offset: number) {
    const { line, column } = this.#lineAndColumn(Math.max(0, offset));
    return this.#map && originalPositionFor(this.#map, { line: line + 1, column });
  }

  #lineAndColumn(offset: number): { line: number; column: number } {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, column: offset - (this.#lineStarts[low] ?? 0) };
  }
}

const scripts = new LRUCache<string, LoadedScript>({
  maxSize: MAX_CACHED_CHARACTERS,
  // A decoded source map and a syntax tree take several times the room of the code.
  sizeCalculation: ({ code }) => code.length * 4 + 1000,
});

export const scriptWith = (key: string): LoadedScript | undefined => scripts.get(key);

export const missingScripts = (keys: string[]): string[] => keys.filter((key) => !scripts.get(key));

export async function loadScript(info: ScriptInfo, text: string, pinnedMap?: string): Promise<void> {
  if (mayDownload(info.pageUrl, info.url)) await learnNuxtProject([info.url]);
  const script = new LoadedScript(
    { ...info, sourceMapURL: undefined },
    splitMapComment(text).code,
    await mapOf(info, pinnedMap),
  );
  scripts.set(info.key, script);
}

async function mapOf(
  { url, pageUrl, sourceMapURL }: ScriptInfo,
  pinnedMap?: string,
): Promise<TraceMap | undefined> {
  if (!sourceMapURL) return undefined;
  if (sourceMapURL.startsWith('data:')) return parseMap(await readDataUrl(sourceMapURL).catch(() => ''), url);
  const mapUrl = URL.parse(sourceMapURL, url)?.href;
  if (mapUrl && pinnedMap) return parseMap(pinnedMap, mapUrl);
  const served = mapUrl && mayDownload(pageUrl, mapUrl) ? await download(mapUrl) : undefined;
  return served && mapUrl ? parseMap(served.text, mapUrl) : undefined;
}
