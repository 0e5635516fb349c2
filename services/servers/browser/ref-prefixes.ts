import { LRUCache } from 'lru-cache';

const FIRST = 'e'.charCodeAt(0) - 'a'.charCodeAt(0);

export const prefixOf = (ref: string): string => /^[a-z]*/.exec(ref)?.[0] ?? '';

/**
 * Gives each document a unique ref prefix, and remembers its page in order to explain a stale ref.
 */
export class RefPrefixes {
  readonly #pageIds = new LRUCache<string, string>({ max: 5000 });
  #count = FIRST;

  next(pageId: string): string {
    let prefix = '';
    for (let rest = ++this.#count; rest > 0; rest = Math.floor((rest - 1) / 26)) {
      prefix = String.fromCharCode('a'.charCodeAt(0) + ((rest - 1) % 26)) + prefix;
    }
    this.#pageIds.set(prefix, pageId);
    return prefix;
  }

  pageIdOf(ref: string): string | undefined {
    return this.#pageIds.get(prefixOf(ref));
  }
}
