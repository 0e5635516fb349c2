// npm run bench -- memory [--data DIR] [--only search,adds]
import { parseArgs } from 'node:util';
import { codingRecallRows } from './memory/coding-recall.ts';
import { recallRows } from './memory/recall.ts';
import { singleAddRows } from './memory/single-adds.ts';
import type { Row } from './support/row.ts';

export async function run(flags: string[]): Promise<Row[]> {
  const { only } = parseArgs({ args: flags, options: { only: { type: 'string' } }, strict: false }).values;
  const wants = (part: string): boolean => typeof only !== 'string' || only.split(',').includes(part);
  return [
    ...(wants('search') ? [...(await codingRecallRows()), ...(await recallRows(flags))] : []),
    ...(wants('adds') ? await singleAddRows() : []),
  ];
}
