import { expect, test } from 'vitest';
import { describeMismatch } from './hydration.ts';

const react = (diff: string) =>
  `Hydration failed.\n\n- Variable input.\n\nhttps://react.dev/link/hydration-mismatch\n\n${diff}`;

test.each([
  [
    "React's attribute, below a sibling component",
    react('  <Page>\n    <Header>\n    <div\n+     className="dark"\n-     className="light"\n    >'),
    'in Page: the server rendered "className=\\"light\\"", and the client "className=\\"dark\\"".',
  ],
  [
    "React's extra element",
    react('  <Menu>\n    <nav>\n+     <button>\n    ...'),
    'in Menu: the server rendered nothing, and the client "<button>".',
  ],
  [
    "Vue's class",
    '[Vue warn]: Hydration class mismatch on <p>\n  - rendered on server: class="a"\n  - expected on client: class="b"\n  Note: check-only. \n  at <Badge>',
    'in Badge: the server rendered "class=\\"a\\"", and the client "class=\\"b\\"".',
  ],
])('%s is told in one sentence', (_, report, expected) => {
  expect(describeMismatch(report)?.message).toBe(`Hydration mismatch ${expected}`);
});

test('a report with no values is left as it is', () => {
  expect([react(''), '[Vue warn]: Hydration is skipped', 'Failed'].map(describeMismatch)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
