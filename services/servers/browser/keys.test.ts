import { expect, test } from 'vitest';
import { chordEvents, parseChord } from './keys.ts';

test.each([
  ['Enter', 0, { key: 'Enter', text: '\r' }],
  ['esc', 0, { key: 'Escape', windowsVirtualKeyCode: 27 }],
  ['Space', 0, { key: ' ', code: 'Space', text: ' ' }],
  ['Shift+a', 8, { key: 'A', code: 'KeyA', text: 'A' }],
  ['Ctrl+Shift+Tab', 10, { key: 'Tab', text: undefined }],
  ['Control+a', 2, { key: 'a', text: undefined }],
  ['+', 0, { key: '+', code: 'Equal', text: '+' }],
  ['Control++', 2, { key: '+', code: 'Equal' }],
  ['é', 0, { key: 'é', text: 'é' }],
])('reads %s', (chord, modifiers, pressed) => {
  expect(parseChord(chord)).toMatchObject({ modifiers, pressed });
});

test.each([
  ['', 'There is no key'],
  ['constructor', 'There is no key'],
  ['a+b', 'is not a modifier'],
])('refuses %j', (chord, problem) => {
  expect(() => parseChord(chord)).toThrow(problem);
});

test.each([
  ['Meta+a', 'selectAll'],
  ['Shift+Meta+z', 'redo'],
  ['Alt+ArrowLeft', 'moveWordLeft'],
  ['Meta+Shift+ArrowRight', 'moveToRightEndOfLineAndModifySelection'],
  ['Option+Backspace', 'deleteWordBackward'],
  ['Meta+k', undefined],
])('on macOS alone, %s names the edit %s', (chord, command) => {
  const commandsOn = (platform) => chordEvents(chord, platform).flatMap(({ commands = [] }) => commands);
  expect([commandsOn('darwin'), commandsOn('linux')]).toEqual([command ? [command] : [], []]);
});
