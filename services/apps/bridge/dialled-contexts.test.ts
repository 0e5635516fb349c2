import { expect, test } from 'vitest';
import { isSuccessor, tabOf } from './browsing-context.ts';
import { DialledContexts, parseTabClues } from './dialled-contexts.ts';

// These are orders of events that a real browser brings about only by chance.
const origin = 'http://localhost:5173';
const RELOADED = { previousEntryKey: 'key' };

function setUp() {
  const contexts = new DialledContexts();
  const enter = (id, clues = {}, from = origin) =>
    contexts.enter(id, from, { entryKey: 'key', ageMs: 0, frames: [], ...clues });
  return { contexts, enter };
}

test('a reloaded page keeps its tab if it connects before its old socket has closed', () => {
  const { contexts, enter } = setUp();
  const tab = enter('old');
  expect(enter('new', RELOADED)).toBe(tab);
  contexts.leave('old');
  contexts.leave('new');
  expect(enter('newer', RELOADED)).toBe(tab);
});

test('duplicates that connect to a new host stay apart, and each keeps its tab when it dials again', () => {
  const { contexts, enter } = setUp();
  const clues = { ...RELOADED, ageMs: 60_000 };
  const [first, second] = [enter('a', clues), enter('b', clues)];
  expect(second).not.toBe(first);
  contexts.leave('a');
  contexts.leave('b');
  expect(enter('b', clues)).toBe(second);
});

test('duplicates that reload together get new ids, and either may follow either', () => {
  const { contexts, enter } = setUp();
  const before = [enter('a'), enter('b')];
  const other = enter('c', { entryKey: 'other' });
  for (const id of ['a', 'b', 'c']) contexts.leave(id);
  const after = [enter('d', RELOADED), enter('e', RELOADED)];
  expect(new Set([...before, ...after].map(({ id }) => id)).size).toBe(4);
  const follows = (context) => isSuccessor({ origin, context: after[0] }, { origin, context });
  expect([...before, other].map(follows)).toEqual([true, true, false]);
});

test('a frame finds a parent that connects later', () => {
  const { enter } = setUp();
  const frame = enter('frame', { entryKey: 'inner', parent: null });
  expect(tabOf(frame)).toBeUndefined();
  const parent = enter('parent', { frames: ['frame'] });
  expect(tabOf(frame)).toBe(parent);
});

test('wrong clues give no cycle of parents and no tie to another origin', () => {
  const { contexts, enter } = setUp();
  const first = enter('a', { parent: 'b' });
  enter('b', { entryKey: 'other', parent: 'a' });
  expect(tabOf(first)).toBeUndefined();
  contexts.leave('a');
  const foreign = enter('c', { ...RELOADED, opener: 'b' }, 'http://localhost:3000');
  expect([foreign === first, foreign.opener]).toEqual([false, 'unknown']);
  expect([null, '{', '{"ageMs": "soon"}'].map(parseTabClues)).toEqual([undefined, undefined, undefined]);
});
