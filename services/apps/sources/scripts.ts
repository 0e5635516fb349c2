import type { TraceMap } from '@jridgewell/trace-mapping';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Download, download, mayDownload } from './download.ts';
import { moduleKey } from './module-key.ts';
import { nextMapUrl } from './next-js.ts';
import { parseMap, readDataUrl, splitMapComment } from './source-map.ts';
import type { PageView } from './types.ts';

const MAX_CACHED_CHARACTERS = 128 * 1024 * 1024;
const CONNECTIONS = 8;

const limit = pLimit(CONNECTIONS);
const downloads = new LRUCache<string, Download>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ text }) => text.length + 1000,
});
const underWay = new Map<string, Promise<Download | undefined>>();
const maps = new WeakMap<Download, TraceMap | undefined>();

/** One script of a page, as it is served. */
export class Script {
  readonly url: string;
  readonly code: string;
  readonly #pageUrl: string;
  readonly #download: Download;
  readonly #mapUrl?: string;

  constructor(pageUrl: string, url: string, served: Download) {
    const { code, mapUrl = served.mapUrl } = splitMapComment(served.text);
    this.url = url;
    this.code = code;
    this.#pageUrl = pageUrl;
    this.#download = served;
    this.#mapUrl = mapUrl;
  }

  /** With its source map comment. */
  get text(): string {
    return this.#download.text;
  }

  async map(): Promise<TraceMap | undefined> {
    if (!this.#mapUrl || !URL.canParse(this.#mapUrl, this.url)) return undefined;
    const isInline = this.#mapUrl.startsWith('data:');
    const base = isInline ? this.url : new URL(this.#mapUrl, this.url).href;
    const holder = isInline ? this.#download : await fetchText(this.#pageUrl, base);
    if (holder && !maps.has(holder)) {
      const json = isInline ? await readDataUrl(this.#mapUrl).catch(() => '') : holder.text;
      // The map of a script that is not served names its sources by their full paths.
      maps.set(holder, parseMap(json, this.code === '' ? 'file:///' : base));
    }
    return holder && maps.get(holder);
  }
}

export async function loadScript(page: PageView, url: string): Promise<Script | undefined> {
  const mapUrl = nextMapUrl(page.url, url);
  if (mapUrl) return new Script(page.url, url, { text: '', mapUrl });
  const overlay = URL.canParse(url) ? page.overlays.get(moduleKey(url)) : undefined;
  const served = overlay === undefined ? await fetchText(page.url, url) : { text: overlay };
  return served && new Script(page.url, url, served);
}

/** Always asks the server, since files change under one URL; what is saved is the download and the parsing. */
async function fetchText(pageUrl: string, url: string): Promise<Download | undefined> {
  if (!mayDownload(pageUrl, url)) return undefined;
  const request = underWay.get(url) ?? limit(() => download(url, downloads.get(url)));
  underWay.set(url, request);
  const result = await request;
  underWay.delete(url);
  downloads.set(url, result);
  return result;
}
