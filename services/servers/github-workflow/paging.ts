import { ToolError } from '../../base/tool-error.ts';

export const PAGE_SIZE = 100;

export class EndOfPages extends ToolError {
  constructor(said: string) {
    super('TOO_LARGE', `GitHub lists no more of these (422): ${said}`, 'Ask for less.');
  }
}

/** Returns as many items as GitHub will list, and whether it held any back. */
export async function takeAll<Item>(
  pages: AsyncIterable<{ data: Item[] }>,
): Promise<{ items: Item[]; isCut: boolean }> {
  const { items, more } = await takeItems(pages, Infinity, () => true);
  return { items, isCut: more !== undefined };
}

/**
 * Returns the first `limit` wanted items, and reads only enough pages to know whether there are
 * more.
 */
export async function takeItems<Item>(
  pages: AsyncIterable<{ data: Item[] }>,
  limit: number,
  isWanted: (item: Item) => boolean,
): Promise<{ items: Item[]; more?: string }> {
  const items: Item[] = [];
  try {
    for await (const { data } of pages) {
      items.push(...data.filter(isWanted));
      if (items.length > limit) return { items: items.slice(0, limit), more: 'There are more: raise limit.' };
    }
  } catch (error) {
    if (!(error instanceof EndOfPages)) throw error;
    return { items, more: 'There are more, which GitHub does not list.' };
  }
  return { items };
}
