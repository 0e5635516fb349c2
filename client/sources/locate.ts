import { realNow } from '../core/scheduling.ts';
import type { Position } from '../protocol.ts';
import { functionName, isFunction } from '../values/kinds.ts';
import { modulesOf, scriptText, scriptUrls } from './scripts.ts';
import { isLibraryUrl } from './stack.ts';

const BATCH_SIZE = 24;
const MAX_SEARCH_MS = 3000;

const found = new WeakMap<object, Promise<Position | undefined>>();

export function sourceOf(code: unknown): string {
  return isFunction(code) ? Function.prototype.toString.call(code) : '';
}

/** Where a function starts. A page cannot ask the engine, so this looks for its text in the loaded scripts. */
export function locateFunction(code: unknown, name?: string): Promise<Position | undefined> {
  if (!isFunction(code)) return Promise.resolve(undefined);
  const position = found.get(code) ?? search(sourceOf(code), name ?? functionName(code));
  found.set(code, position);
  return position;
}

async function search(source: string, name: string): Promise<Position | undefined> {
  if (source.includes('[native code]')) return undefined;
  const rank = (url: string): number => (isLibraryUrl(url) ? 2 : url.includes(name) ? 0 : 1);
  const urls = scriptUrls().sort((first, second) => rank(first) - rank(second));
  const deadline = realNow() + MAX_SEARCH_MS;

  for (let start = 0; start < urls.length && realNow() < deadline; start += BATCH_SIZE) {
    const batch = urls.slice(start, start + BATCH_SIZE).map((url) => ({ url, loading: scriptText(url) }));
    for (const { url, loading } of batch) {
      for (const [address, text] of [[url, (await loading) ?? ''] as const, ...(await modulesOf(url))]) {
        const offset = text.indexOf(source);
        if (offset === -1) continue;
        const lines = text.slice(0, offset).split('\n');
        return { url: address, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
      }
    }
  }
  return undefined;
}
