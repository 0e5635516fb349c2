import { expect, test } from 'vitest';
import { tempProject } from '../../testing/project.ts';
import { entriesOf } from './entries.ts';
import { ErrorPlaces } from './error-places.ts';

const root = tempProject({
  'lib/pricing.js': '',
  'app/(shop)/my page.js': '',
  'app.py': '',
  'node_modules/x/i.js': '',
});

function read(output: string) {
  const lines = output
    .split('\n')
    .map((text, seq) => ({ text, seq, number: seq, at: 1, stream: 'stderr' as const }));
  const places = new ErrorPlaces(root, root);
  return entriesOf(lines).map((entry) => [entry.type, entry.text.join('\n'), places.of(entry)]);
}

test.each([
  [`at total (${root}/lib/pricing.js:4:9)`, 'lib/pricing.js:4'],
  [`at async file://${root}/lib/pricing.js?t=1:4:9`, 'lib/pricing.js:4'],
  ['at total (lib/pricing.js:4:9)', 'lib/pricing.js:4'],
  ['at total (/lib/pricing.js:4:9) {', 'lib/pricing.js:4'],
  ['at Page (app/(shop)/my page.js:7:1)', 'app/(shop)/my page.js:7'],
  ['at total (webpack-internal:///(rsc)/./lib/pricing.js:9:9)', undefined],
  ['at total (lib/gone.js:4:9)', undefined],
  [`at outside (${process.execPath}:1:1)`, undefined],
])('the frame "%s" gives the place %s', (frame, place) => {
  const output = `TypeError: no\n    at Array.map (<anonymous>)\n    at x (${root}/node_modules/x/i.js:1:1)\n    ${frame}`;
  expect(read(output)).toEqual([['error', 'TypeError: no', place]]);
});

test('a message of several lines stays with its stack', () => {
  expect(
    read('GET /\nError: Invalid query\nUnknown field\n    at q (lib/pricing.js:2:1)\nGET /next'),
  ).toEqual([
    ['log', 'GET /', undefined],
    ['error', 'Error: Invalid query\nUnknown field', 'lib/pricing.js:2'],
    ['log', 'GET /next', undefined],
  ]);
});

test("Python's tracebacks and JSON loggers give their message and place", () => {
  const traceback = `Traceback (most recent call last):\n  File "${root}/app.py", line 9, in view\n    total()\n  File "${root}/app.py", line 3, in total\n    1 / 0\nZeroDivisionError: division by zero`;
  const json = JSON.stringify({ level: 50, err: { stack: 'Error: no\n    at total (lib/pricing.js:4:9)' } });
  expect(read(`${traceback}\n${json}`)).toEqual([
    ['error', 'ZeroDivisionError: division by zero', 'app.py:3'],
    ['error', 'Error: no\n{"level":50,"err":{}}', 'lib/pricing.js:4'],
  ]);
});

test.each([
  ['Found 0 errors.', 'log'],
  ['GET /error 200', 'log'],
  ['[vite] hmr update /src/ErrorPage.jsx', 'log'],
  ['[vite] hmr update /src/routes/+error.svelte', 'log'],
  ['(node:1) DeprecationWarning: old\n    at x (lib/pricing.js:1:1)', 'warn'],
  ['Trace: here\n    at x (lib/pricing.js:1:1)', 'log'],
  ['[vite] Internal server error: Unexpected token', 'error'],
  [' ⨯ Failed to load', 'error'],
])('%j is of type %s', (output, type) => {
  expect(read(output).map(([found]) => found)).toEqual([type]);
});
