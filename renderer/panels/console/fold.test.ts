import { expect, test } from 'vitest';
import { appendFolded, MAX_ROWS } from './fold.ts';

let seq = 0;
const line = (message: string, rest = {}) => ({
  seq: ++seq,
  type: 'log' as const,
  sessionId: 'a',
  app: 'shop',
  timestamp: 0,
  message,
  ...rest,
});

test('folds repeats across batches, but not across levels, sessions or stacks', () => {
  const first = appendFolded([], [line('tick'), line('tick')]);
  const rows = appendFolded(first, [
    line('tick'),
    line('tick', { type: 'warn' }),
    line('tick', { sessionId: 'b' }),
    line('tick', { sessionId: 'b', stack: 'at x' }),
  ]);
  expect(rows.map(({ repeats }) => repeats)).toEqual([3, 1, 1, 1]);
  expect(first[0].repeats).toBe(2);
});

test('keeps the newest rows, by count and by size', () => {
  const many = appendFolded(
    [],
    Array.from({ length: MAX_ROWS + 2 }, (_, index) => line(`${index}`)),
  );
  expect([many.length, many[0].message]).toEqual([MAX_ROWS, '2']);

  const large = appendFolded(
    [],
    Array.from({ length: 300 }, (_, index) => line(`${index}`.padEnd(16_000))),
  );
  expect([large.length, large.at(-1).message.trim()]).toEqual([250, '299']);
});
