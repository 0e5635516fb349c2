export const PAGE_SIZE = 100;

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
  for await (const { data } of pages) {
    items.push(...data.filter(isWanted));
    if (items.length > limit) return { items: items.slice(0, limit), more: 'There are more: raise limit.' };
  }
  return { items };
}
