import { recallRows } from './memory/recall.ts';
import { singleAddRows } from './memory/single-adds.ts';
import type { Row } from './support/row.ts';

export async function run(flags: string[]): Promise<Row[]> {
  return [...(await recallRows(flags)), ...(await singleAddRows())];
}
