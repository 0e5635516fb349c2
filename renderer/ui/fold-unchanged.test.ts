import { expect, test } from 'vitest';
import { foldUnchanged } from './fold-unchanged.ts';

const runsOf = (length: number, ...changed: number[]) =>
  foldUnchanged(
    Array.from({ length }, (_, index) => ({ tone: changed.includes(index) ? 'ok' : undefined })),
  ).map(({ lines, isFolded }) => `${isFolded ? 'folded' : 'shown'} ${lines.length}`);

test('keeps three lines around each change of a long diff', () => {
  expect(runsOf(100, 10, 99)).toEqual(['folded 7', 'shown 7', 'folded 82', 'shown 4']);
});

test('shows a short diff whole', () => {
  expect(runsOf(19, 0)).toEqual(['shown 19']);
});
