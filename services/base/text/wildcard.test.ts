import { expect, test } from 'vitest';
import { wildcardMatcher } from './wildcard.ts';

test.each([
  ['*/api/*', 'http://localhost/api/users', true],
  ['*/api', 'http://localhost/api/api', true],
  ['*/api', 'http://localhost/api/users', false],
  ['api*', 'http://localhost/api', false],
  ['a?c', 'abc', true],
  ['a\\?c', 'abc', false],
  ['a\\*.js', 'a*.js', true],
  ['a*a', 'a', false],
  ['*', '', true],
  // A single regular expression would never finish this one.
  [`${'*a'.repeat(40)}*b`, 'a'.repeat(200), false],
])('%s on %s', (pattern, text, matches) => {
  expect(wildcardMatcher(pattern).test(text)).toBe(matches);
});
