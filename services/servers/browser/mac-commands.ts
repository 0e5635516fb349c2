// On macOS the system, not the page, turns keys into edits. A key that is sent over CDP passes the system by, so it
// must name its edit. These are Cocoa's standard bindings, under Chromium's names.

/** With Shift, each of these extends the selection. */
const MOVES: Partial<Record<string, string>> = {
  ArrowLeft: 'moveLeft',
  ArrowRight: 'moveRight',
  ArrowUp: 'moveUp',
  ArrowDown: 'moveDown',
  'Alt+ArrowLeft': 'moveWordLeft',
  'Alt+ArrowRight': 'moveWordRight',
  'Alt+ArrowUp': 'moveToBeginningOfParagraph',
  'Alt+ArrowDown': 'moveToEndOfParagraph',
  'Meta+ArrowLeft': 'moveToLeftEndOfLine',
  'Meta+ArrowRight': 'moveToRightEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Control+a': 'moveToBeginningOfParagraph',
  'Control+e': 'moveToEndOfParagraph',
  'Control+b': 'moveBackward',
  'Control+f': 'moveForward',
  'Control+p': 'moveUp',
  'Control+n': 'moveDown',
};

const EDITS: Partial<Record<string, string>> = {
  'Meta+a': 'selectAll',
  'Meta+c': 'copy',
  'Meta+v': 'paste',
  'Meta+x': 'cut',
  'Meta+z': 'undo',
  'Meta+Shift+z': 'redo',
  Backspace: 'deleteBackward',
  Delete: 'deleteForward',
  'Alt+Backspace': 'deleteWordBackward',
  'Alt+Delete': 'deleteWordForward',
  'Meta+Backspace': 'deleteToBeginningOfLine',
  'Control+h': 'deleteBackward',
  'Control+d': 'deleteForward',
  'Control+k': 'deleteToEndOfParagraph',
  'Shift+Home': 'moveToBeginningOfDocumentAndModifySelection',
  'Shift+End': 'moveToEndOfDocumentAndModifySelection',
};

/** `held` are the names of the modifiers, in any order. */
export function macCommand(held: string[], key: string): string | undefined {
  const chord = (modifiers: string[]): string =>
    [...modifiers.toSorted(), key.length === 1 ? key.toLowerCase() : key].join('+');
  const move = MOVES[chord(held.filter((name) => name !== 'Shift'))];
  return move && held.includes('Shift') ? `${move}AndModifySelection` : (move ?? EDITS[chord(held)]);
}
