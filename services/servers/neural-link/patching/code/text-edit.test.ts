import { expect, test } from 'vitest';
import { splice, spliceAll } from './splice.ts';

const change = (oldText: string, source: string) => ({ key: 'line 1', oldText, source });
const failureOf = (file: string, text: string, oldText: string, newText = 'x') => {
  try {
    splice(file, text, change(oldText, newText));
  } catch (error) {
    return `${error.code}: ${error.message} ${error.hint}`;
  }
};

test.each([
  ['a();\r\nb();\r\nc();\r\n', 'b();\nc', 'd();\ne();\nf', 'a();\r\nd();\r\ne();\r\nf();\r\n'],
  ['a();\r\nb();\r\n', '\nb();\n', '\n', 'a();\r\n'],
  ['a();\nb();\n', 'a();\r\nb', 'c();\r\nd', 'c();\nd();\n'],
  ['\uFEFFa();\r\nb();\nc();', 'c', 'd', '\uFEFFa();\r\nb();\nd();'],
  ["a('x');", 'x', '$& $1', "a('$& $1');"],
])('replaces text in %j and keeps its line endings', (text, oldText, newText, expected) => {
  expect(splice('a.js', text, change(oldText, newText)).text).toBe(expected);
});

test('knows the line, and the function around it', () => {
  const text = 'function Cart() {\n  const add = () => {\n    count(1);\n  };\n}';
  expect(splice('a.js', text, change('1', '2'))).toMatchObject({
    line: 3,
    within: 'Cart.add',
    blamedLines: [2, 4],
  });
});

test.each([
  ['a.js', 'a();\nb();\na();', 'a()', 'x', /^AMBIGUOUS: .* more than once, on line 1, 3\./],
  ['a.js', 'aaa', 'aa', 'x', /^AMBIGUOUS/],
  [
    'a.js',
    'if (a) {\n\tb();\n}',
    'if (a) {\n  b();',
    'x',
    /^NOT_FOUND: .* only in white space\. Its first line is at line 1/,
  ],
  ['a.js', 'b(2);', 'b(1)', 'b(2)', /^NOT_FOUND: .* already has newText/],
  ['a.js', 'a();\nb();', 'b()', 'b(', /does not compile: .*\(2:2\)/],
  ['a.css', 'a {\n  top: 0;\n}', '}', '', /does not compile: Unclosed block \(1:1\)/],
  [
    'A.vue',
    '<template><a /></template>\n<style>\na { top: 0 }\n</style>',
    'top:',
    'top',
    /does not compile: .*\(3:5\)/,
  ],
])('refuses an edit of %s that does not fit: %j', (file, text, oldText, newText, failure) => {
  expect(failureOf(file, text, oldText, newText)).toMatch(failure);
});

test('a patch that builds on another cannot be left without it', () => {
  const [first, second] = [change('1', '2'), change('2', '3')];
  expect(spliceAll('a.js', 'a(1)', [first, second])).toBe('a(3)');
  expect(() => spliceAll('a.js', 'a(1)', [second])).toThrow('does not fit without the other patches');
});
