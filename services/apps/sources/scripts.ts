import type { TraceMap } from '@jridgewell/trace-mapping';
import { type Download, mayDownload } from './download.ts';
import { fetchText } from './download-cache.ts';
import { moduleKey } from './module-key.ts';
import { chunkOfUpdate, nextMapUrl, updateMapUrl } from './next-js.ts';
import { learnNuxtProject } from './nuxt.ts';
import { pinOf } from './pins.ts';
import { fullPathOf, parseMap, readDataUrl, splitMapComment } from './source-map.ts';
import type { PageView } from './types.ts';

const maps = new WeakMap<Download, TraceMap | undefined>();

/** One script of a page, as it is served. */
export class Script {
  readonly url: string;
  readonly code: string;
  readonly #pageUrl: string;
  readonly #download: Download;
  readonly #mapUrl?: string;
  readonly #pinnedMap?: Download;

  constructor(pageUrl: string, url: string, served: Download, pinnedMap?: Download) {
    const { code, mapUrl = served.mapUrl } = splitMapComment(served.text);
    this.url = url;
    this.code = code;
    this.#pageUrl = pageUrl;
    this.#download = served;
    this.#mapUrl = mapUrl;
    this.#pinnedMap = pinnedMap;
  }

  /** With its source map comment. */
  get text(): string {
    return this.#download.text;
  }

  async map(): Promise<TraceMap | undefined> {
    if (!this.#mapUrl || !URL.canParse(this.#mapUrl, this.url)) return undefined;
    const isInline = this.#mapUrl.startsWith('data:');
    const base = isInline ? this.url : new URL(this.#mapUrl, this.url).href;
    const holder = isInline ? this.#download : (this.#pinnedMap ?? (await fetchText(this.#pageUrl, base)));
    if (holder && !maps.has(holder)) {
      const json = isInline ? await readDataUrl(this.#mapUrl).catch(() => '') : holder.text;
      // The map of a script that is not served names its sources by their full paths.
      maps.set(holder, parseMap(json, this.code === '' ? 'file:///' : base));
    }
    return holder && maps.get(holder);
  }
}

export async function loadScript(page: PageView, url: string): Promise<Script | undefined> {
  if (mayDownload(page.url, url)) await learnNuxtProject([url]);
  const chunk = chunkOfUpdate(url);
  const mapUrl = chunk ? await mapUrlOfUpdate(page, url, chunk) : nextMapUrl(page.url, url);
  if (mapUrl ?? chunk) return new Script(page.url, url, { text: '', mapUrl });
  const pin = await pinOf(page, url);
  if (pin) return new Script(page.url, url, pin.script, pin.map);
  const overlay = URL.canParse(url) ? page.overlays.get(moduleKey(url)) : undefined;
  const served = overlay === undefined ? await fetchText(page.url, url) : { text: overlay };
  return served && new Script(page.url, url, served);
}

async function mapUrlOfUpdate(page: PageView, url: string, chunk: string): Promise<string | undefined> {
  const map = await (await loadScript(page, chunk))?.map();
  const source = map?.resolvedSources.map(fullPathOf).find((path) => path && !path.includes('node_modules'));
  return source && updateMapUrl(page.url, url, source);
}
