export function pageFacts(page: unknown[], offset: number, total: number) {
  const end = offset + page.length;
  return { count: page.length, total, ...(end < total && { nextOffset: end }) };
}
