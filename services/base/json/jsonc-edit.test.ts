import fc from 'fast-check';
import { parse, visit } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { editJsonc } from './jsonc-edit.ts';

const KEYS = ['a', 'b', 'c', 'd'];
const scalar = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.constantFrom('x', '// no comment', ',', true));
const list = fc.array(scalar, { maxLength: 4 });

/** `#` stands for a comment's number. */
const gap = fc.constantFrom('', ' ', '\n', '\n\t', ' // #\n  ', ' /* # */ ', '\n  // #\n  ', ' /* #\n */');
const enclosed = (brackets: string, member: fc.Arbitrary<string>) =>
  fc
    .tuple(fc.array(fc.tuple(gap, member, gap), { maxLength: 4 }), fc.boolean(), gap)
    .map(([members, trailingComma, last]) => {
      const inner = members.map((parts) => parts.join('')).join(',');
      return `${brackets[0]}${inner}${trailingComma && inner ? ',' : ''}${last}${brackets[1]}`;
    });
const written = scalar.map((value) => JSON.stringify(value));
const member = fc.tuple(fc.constantFrom(...KEYS), fc.oneof(written, enclosed('[]', written)));
const file = fc
  .tuple(
    gap,
    enclosed(
      '{}',
      member.map(([key, value]) => `"${key}": ${value}`),
    ),
    gap,
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([before, body, after, lineBreak]) => {
    let count = 0;
    return (before + body + after).replaceAll('#', () => `note ${++count}`).replaceAll('\n', lineBreak);
  });

/** Each comment, with the key whose list it is in. */
function commentsOf(text: string) {
  const comments: { text: string; within?: string }[] = [];
  let key: string, within: string | undefined;
  visit(
    text,
    {
      onObjectProperty: (name) => void (key = name),
      onArrayBegin: () => void (within = key),
      onArrayEnd: () => (within = undefined),
      onComment: (offset, length) => comments.push({ text: text.slice(offset, offset + length), within }),
    },
    { allowTrailingComma: true },
  );
  return comments;
}

test('only the chosen value changes', () => {
  const change = fc.tuple(fc.constantFrom(...KEYS), fc.oneof(scalar, list, fc.constant(undefined)));
  fc.assert(
    fc.property(file, change, (text, [key, value]) => {
      const edited = editJsonc(text, [key], value);
      const errors = [];
      expect(parse(edited, errors, { allowTrailingComma: true })).toEqual({ ...parse(text), [key]: value });
      expect(errors).toEqual([]);
      // A list takes its comments along only if it is removed, or replaced by something that is no list.
      const lasting = (source: string) =>
        commentsOf(source).filter(({ within }) => within !== key || Array.isArray(value));
      expect(lasting(edited)).toEqual(lasting(text));
      if (text.includes('\r\n')) expect(edited).not.toMatch(/[^\r]\n/);

      const others = KEYS.filter((other) => other !== key).join('');
      const remarks = (source: string) =>
        source.match(new RegExp(`"[${others}]": \\w+(?=,? // (note \\d+))`, 'g')) ?? [];
      expect(remarks(edited)).toEqual(expect.arrayContaining(remarks(text)));
    }),
    { numRuns: 3000, seed: 1 },
  );
});

test.each([
  ['// Mine', ['a'], 1, '// Mine\n{\n  "a": 1\n}\n'],
  ['{\n  "a": 1 // about a\n}', ['b'], 2, '{\n  "a": 1, // about a\n  "b": 2\n}'],
  [
    '{\n  "a": 1, // about a\n  "b": 2,\n  // about c\n  "c": 3\n}',
    ['b'],
    undefined,
    '{\n  "a": 1, // about a\n  // about c\n  "c": 3\n}',
  ],
  ['{"a": 1, "a": 2}', ['a'], 3, '{"a": 1, "a": 3}'],
  ['{"a": [\n  1, // one\n  2 // two\n]}', ['a'], [1, 2, 3], '{"a": [\n  1, // one\n  2, // two\n  3\n]}'],
])('in %j, %j becomes %j', (text, path, value, expected) => {
  expect(editJsonc(text, path, value)).toBe(expected);
});
