import { expect, test } from 'vitest';
import { nest } from './nest.ts';

test("a script's calls follow it, though they end first and others come between", () => {
  const calls = [
    { id: 'inner', parentId: 'script', startedAt: 3 },
    { id: 'other', startedAt: 2 },
    { id: 'orphan', parentId: 'filtered-out', startedAt: 4 },
    { id: 'script', startedAt: 1 },
  ];
  expect(nest(calls).map(({ id, depth }) => `${depth} ${id}`)).toEqual([
    '0 script',
    '1 inner',
    '0 other',
    '0 orphan',
  ]);
});
