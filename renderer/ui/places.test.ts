import { expect, test } from 'vitest';
import { piecesOf } from './places.ts';

test('finds the places in a text, and loses none of it', () => {
  const text =
    'at pay (src/cart.js:4:2), in src/[id].vue:7. Not http://localhost:80/a.js:1:2 or example.com:80';
  const pieces = piecesOf(text);
  expect(pieces.flatMap(({ place }) => place ?? [])).toEqual([
    { file: 'src/cart.js', line: 4 },
    { file: 'src/[id].vue', line: 7 },
  ]);
  expect(pieces.map((piece) => piece.text).join('')).toBe(text);
});
