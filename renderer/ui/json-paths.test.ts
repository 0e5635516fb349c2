import { expect, test } from 'vitest';
import { isEditable, pathOfMember } from './json-paths.ts';

function editablePaths(value, path = []) {
  if (typeof value !== 'object') return isEditable(path ?? undefined, value) ? [path.join('.')] : [];
  return Object.entries(value).flatMap(([key, member]) =>
    editablePaths(member, pathOfMember(path ?? undefined, value, key) ?? null),
  );
}

test('only real values can be edited, each under the path that writes it', () => {
  const shown = {
    'a.b': [1],
    prices: { $map: [['tea', { cents: 4 }]] },
    tags: { $set: ['new'] },
    user: { $class: 'User', name: 'Ada', token: '[masked:0a1b2c3d]' },
    onSave: 'ƒ save()',
    essay: 'Once… 900 more characters: essay.4:',
  };
  expect(editablePaths(shown)).toEqual(['a\\.b.0', 'prices.tea.cents', 'user.name']);
});
