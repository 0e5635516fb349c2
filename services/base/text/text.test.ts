import { expect, test } from 'vitest';
import { lineAt } from './text.ts';

test.each([
  ['LF', 'a\nb\n\nc', [1, 1, 2, 2, 3, 4, 4]],
  ['CRLF', 'a\r\nb\r\n', [1, 1, 1, 2, 2, 2, 3]],
  ['a lone CR', 'a\rb\r\rc', [1, 1, 2, 2, 3, 4, 4]],
  ['mixed endings', 'a\n\r\n\rb', [1, 1, 2, 2, 3, 4, 4]],
])('with %s, a line break belongs to the line that it ends', (_, text, lines) => {
  expect(lines.map((_line, offset) => lineAt(text, offset))).toEqual(lines);
});
