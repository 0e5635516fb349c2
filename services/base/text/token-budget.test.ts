import { expect, test } from 'vitest';
import { fitItems, tokensOf } from './token-budget.ts';

const item = { name: 'an item of a few words' };

test('a list keeps the items that fit, and always its first', () => {
  const items = Array(10).fill(item);
  const cost = tokensOf(item) + 1;
  expect(fitItems(items, 5 + 3 * cost, 5)).toHaveLength(3);
  expect(fitItems(items, 4 + 3 * cost, 5)).toHaveLength(2);
  expect(fitItems(items, 1)).toHaveLength(1);
  expect(fitItems(items, Infinity)).toHaveLength(10);
});

test('a small item after one that is too large is left out, so that an offset can page on', () => {
  expect(fitItems([item, 'word '.repeat(500), item], 200)).toEqual([item]);
});
