// npm run bench -- knowledge [--data DIR] [--only search,scale,indexing]
import { parseArgs } from 'node:util';
import { ensureTestModel } from '../scripts/test-services.ts';
import { codeSearch } from './knowledge/code-search.ts';
import { indexing } from './knowledge/indexing.ts';
import { scale } from './knowledge/scale.ts';
import type { Row } from './support/row.ts';

export async function run(flags: string[]): Promise<Row[]> {
  const options = { data: { type: 'string' }, only: { type: 'string' } } as const;
  const { data, only } = parseArgs({ args: flags, options, strict: false }).values as Record<
    string,
    string | undefined
  >;
  await ensureTestModel();

  const parts = { search: () => codeSearch(data), indexing, scale };
  const rows: Row[] = [];
  for (const [name, measure] of Object.entries(parts)) {
    if (!only || only.split(',').includes(name)) rows.push(...(await measure()));
  }
  return rows;
}
