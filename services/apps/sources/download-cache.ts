import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Download, download, mayDownload } from './download.ts';

export const MAX_CACHED_CHARACTERS = 128 * 1024 * 1024;
const CONNECTIONS = 8;

const limit = pLimit(CONNECTIONS);
const downloads = new LRUCache<string, Download>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ text }) => text.length + 1000,
});
const underWay = new Map<string, Promise<Download | undefined>>();

/** Always asks the server, since files change under one URL; what is saved is the download and the parsing. */
export async function fetchText(pageUrl: string, url: string): Promise<Download | undefined> {
  if (!mayDownload(pageUrl, url)) return undefined;
  const request = underWay.get(url) ?? limit(() => download(url, downloads.get(url)));
  underWay.set(url, request);
  const result = await request;
  underWay.delete(url);
  downloads.set(url, result);
  return result;
}
