import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inbox } from '../async/inbox.ts';
import { atOnce } from '../async/slices.ts';
import { parseJson } from './json-parser.ts';
import { stringifyJson } from './json-writer.ts';
import { isTooDeep, STEP_SIZE } from './json.ts';

const PADDING = ' '.repeat(4 * STEP_SIZE);
const awkward = '"\\\n,]}é😀\u0001\ud800a';
const long = fc.nat(20).map((shift) => 'a'.repeat(shift) + awkward.repeat(STEP_SIZE / 8));
const many = fc.jsonValue({ maxDepth: 1 }).map((item) => Array(3000).fill(item));
const wide = fc
  .nat(9)
  .map((n) => Object.fromEntries(Array.from({ length: 4000 }, (_, key) => [`k${key}`, n])));
const leaf = fc.oneof(fc.jsonValue({ maxDepth: 2 }), long, many, wide);
const key = fc.oneof(fc.string(), fc.constant('__proto__'), long);
const nest = (inner) =>
  fc.oneof(inner, fc.array(inner, { maxLength: 3 }), fc.dictionary(key, inner, { maxKeys: 2 }));

test('JSON is written and parsed in steps as it is in one piece', () => {
  fc.assert(
    fc.property(nest(nest(leaf)), fc.constantFrom(0, 1), (value, indent) => {
      const json = JSON.stringify(value);
      expect(atOnce(stringifyJson(value)) === json).toBe(true);
      const text = JSON.stringify(value, null, indent) + PADDING;
      for (const source of [text, Buffer.from(text)]) {
        expect(JSON.stringify(atOnce(parseJson(source))) === json).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  '',
  '[1,]',
  '[,1]',
  '[1}',
  '{"a":1,}',
  '{"a" 1}',
  '{1:2}',
  '[1] 2',
  '[1 2]',
  '"a',
  '[tru]',
  '"\\x"',
])('%j is refused wherever a step ends', (text) => {
  for (let cut = 0; cut <= text.length; cut++) {
    const source = text.slice(0, cut) + PADDING + text.slice(cut);
    expect(() => atOnce(parseJson(source))).toThrow(SyntaxError);
  }
});

test.each([
  [256, false],
  [257, true],
  [200_000, true],
])('a large value nested %i deep is too deep: %s', (depth, isTooMuch) => {
  for (const [inside, outside] of [
    [PADDING, ''],
    ['', PADDING],
  ]) {
    const value = atOnce(parseJson(`${'['.repeat(depth)}${inside}1${']'.repeat(depth)}${outside}`));
    expect(isTooDeep(value)).toBe(isTooMuch);
  }
});

test('an inbox keeps the order of a flood, and pauses its source meanwhile', async () => {
  const events = [];
  const inbox = new Inbox({ pause: () => events.push('pause'), resume: () => events.push('resume') });
  const numbers = Array.from({ length: 1000 }, (_, index) => index);
  for (const number of numbers) inbox.add(1000, handle(number));
  function* handle(number) {
    events.push(number);
    yield;
  }
  expect(events.at(-1)).toBe('pause');
  await expect.poll(() => events.at(-1)).toBe('resume');
  expect(events.filter(Number.isInteger)).toEqual(numbers);
});
