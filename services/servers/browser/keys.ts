import type { Protocol } from 'devtools-protocol';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { macCommand } from './mac-commands.ts';

export interface Key {
  key: string;
  code: string;
  windowsVirtualKeyCode: number;
  text?: string;
}

export type KeyEvent = Protocol.Input.DispatchKeyEventRequest;

const MODIFIER_BITS: Partial<Record<string, number>> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const SHIFT = 8;

const NAMED: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

const ALIASES: Partial<Record<string, string>> = {
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  space: ' ',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  controlormeta: process.platform === 'darwin' ? 'Meta' : 'Control',
};

/**
 * The punctuation keys of a US keyboard: their characters without and with Shift, `code` and key
 * code.
 */
const PUNCTUATION: [string, string, number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
  ...Array.from(')!@#$%^&*(', (shifted, digit): [string, string, number] => [
    `${digit}${shifted}`,
    `Digit${digit}`,
    48 + digit,
  ]),
];

const CONTROL_CHARACTERS: Partial<Record<string, string>> = { '\n': 'Enter', '\t': 'Tab', '\b': 'Backspace' };

export function chordEvents(chord: string, platform = process.platform): KeyEvent[] {
  const { held, modifiers, pressed } = parseChord(chord);
  const command =
    platform === 'darwin'
      ? macCommand(
          held.map(({ key }) => key),
          pressed.key,
        )
      : undefined;
  const change = (type: 'rawKeyDown' | 'keyUp', heldAfter: number) => (key: Key, index: number) => ({
    type,
    ...key,
    modifiers: maskOf(held.slice(0, index + heldAfter)),
  });
  return [
    ...held.map(change('rawKeyDown', 1)),
    {
      type: pressed.text ? 'keyDown' : 'rawKeyDown',
      ...pressed,
      modifiers,
      commands: command ? [command] : undefined,
    },
    { type: 'keyUp', ...pressed, modifiers, text: undefined },
    ...held.map(change('keyUp', 0)).reverse(),
  ];
}

/** The key press that types one code point. A character that no US key has still gets one, with no `code`. */
export function characterEvents(character: string, platform = process.platform): [KeyEvent, KeyEvent] {
  const key = keyNamed(CONTROL_CHARACTERS[character] ?? character);
  const isShifted =
    /^[A-Z]$/.test(character) || PUNCTUATION.some(([characters]) => characters[1] === character);
  const modifiers = isShifted ? SHIFT : 0;
  const command = platform === 'darwin' ? macCommand([], key.key) : undefined;
  return [
    { type: key.text ? 'keyDown' : 'rawKeyDown', ...key, modifiers, ...(command && { commands: [command] }) },
    { type: 'keyUp', ...key, modifiers, text: undefined },
  ];
}

/**
 * Returns a key press that types nothing. It is never a comma or Enter, which a page may treat as a
 * command.
 */
export function insertionEvents(text: string): [KeyEvent, KeyEvent] {
  const last = text.slice(-1);
  const key = /[\p{L}\p{N}]/u.test(last) ? characterEvents(last)[1] : { key: 'Unidentified' };
  return [
    { ...key, type: 'rawKeyDown' },
    { ...key, type: 'keyUp' },
  ];
}

/** Reads `Control+Shift+a`: the modifiers to hold, their bit mask, and the key to press. */
export function parseChord(chord: string): { held: Key[]; modifiers: number; pressed: Key } {
  const held = chord.split(/(?<=.)\+(?=.)/).map(keyNamed);
  const last = held.pop() ?? keyNamed(chord);
  const modifiers = maskOf(held);
  const key = modifiers & SHIFT && /^[a-z]$/.test(last.key) ? last.key.toUpperCase() : last.key;
  // With Control, Alt or Meta a key is a command, and types nothing.
  const text = modifiers & ~SHIFT ? undefined : last.text === last.key ? key : last.text;
  return { held, modifiers, pressed: { ...last, key, text } };
}

export function parseModifiers(names: string | undefined): number {
  return names ? maskOf(names.split('+').map(keyNamed)) : 0;
}

export function maskOf(keys: Key[]): number {
  return keys.reduce((mask, { key }) => {
    const bit = MODIFIER_BITS[key];
    if (bit) return mask | bit;
    throw new ToolError(
      'INVALID_ARGUMENT',
      `"${key}" is not a modifier.`,
      'Those are Control, Shift, Alt and Meta.',
    );
  }, 0);
}

function keyNamed(given: string): Key {
  const lower = given.toLowerCase();
  const alias = Object.hasOwn(ALIASES, lower) ? ALIASES[lower] : undefined;
  const key = alias ?? Object.keys(NAMED).find((name) => name.toLowerCase() === lower) ?? given;
  const number = Object.hasOwn(NAMED, key) ? NAMED[key] : undefined;
  if (number) {
    const code = MODIFIER_BITS[key] ? `${key}Left` : key;
    return { key, code, windowsVirtualKeyCode: number, text: key === 'Enter' ? '\r' : undefined };
  }
  if (!/^.$/su.test(key)) {
    const hint =
      'Give one character or a name such as Enter, Tab or ArrowDown. To enter text, use fill or type_text.';
    throw new ToolError('INVALID_ARGUMENT', `There is no key "${clip(given, 40)}".`, hint);
  }
  const upper = key.toUpperCase();
  if (/^[a-z]$/i.test(key)) {
    return { key, code: `Key${upper}`, windowsVirtualKeyCode: upper.charCodeAt(0), text: key };
  }
  const [, code = '', windowsVirtualKeyCode = 0] =
    PUNCTUATION.find(([characters]) => characters.includes(key)) ?? [];
  return { key, code, windowsVirtualKeyCode, text: key };
}
