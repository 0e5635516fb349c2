import { expect, test } from 'vitest';
import { parseFlags } from './flags.ts';

test("takes the host's flags from among Chromium's switches and the app's path", () => {
  const argv = [
    'electron',
    '--inspect=0',
    '-r',
    'loader.js',
    '.',
    '--no-sandbox',
    '--port',
    '0',
    '--allow=code',
  ];
  expect(parseFlags(argv)).toEqual({ port: 0, allow: ['code'] });
});

test('names a flag whose value is wrong', () => {
  expect(() => parseFlags(['electron', '.', '--port', 'many'])).toThrow(/--port.*0 to 65535/);
});
