// Keeps bundles as their pages loaded them. After an edit the server has a new bundle under the same URL, while the
// page goes on running most of the old one, whose lines only the old source map explains.
import { LRUCache } from 'lru-cache';
import { fetchText, MAX_CACHED_CHARACTERS } from './download-cache.ts';
import type { Download } from './download.ts';
import { splitMapComment } from './source-map.ts';
import type { PageView } from './types.ts';

interface Pin {
  script: Download;
  map?: Download;
}

const pinned = new LRUCache<string, Pin>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ script, map }) => script.text.length + (map?.text.length ?? 0) + 1000,
});
const pinning = new Set<Promise<unknown>>();

const pinKey = ({ pageId = '' }: PageView, url: string): string => `${pageId} ${url}`;

export async function pinScripts(page: PageView, urls: string[]): Promise<void> {
  const pin = async (url: string): Promise<void> => {
    const script = await fetchText(page.url, url);
    const { mapUrl = script?.mapUrl } = splitMapComment(script?.text ?? '');
    const address =
      mapUrl === undefined || mapUrl.startsWith('data:') ? undefined : URL.parse(mapUrl, url)?.href;
    const map = address === undefined ? undefined : await fetchText(page.url, address);
    pinned.set(pinKey(page, url), script && mapUrl ? { script, map } : undefined);
  };
  const all = Promise.all(urls.map(pin));
  pinning.add(all);
  await all.finally(() => pinning.delete(all));
}

export function unpinScripts(pageId: string): void {
  for (const key of [...pinned.keys()]) if (key.startsWith(`${pageId} `)) pinned.delete(key);
}

/** The text of a pinned bundle's source map, unless that is inside the bundle. */
export async function pinnedMapOf(page: PageView, url: string): Promise<string | undefined> {
  return (await pinOf(page, url))?.map?.text;
}

export async function pinOf(page: PageView, url: string): Promise<Pin | undefined> {
  await Promise.allSettled(pinning);
  return pinned.get(pinKey(page, url));
}
