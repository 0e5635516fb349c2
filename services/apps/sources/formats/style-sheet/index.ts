import { styleLanguageOf } from '../../styles.ts';
import { checkStyles } from '../check-styles.ts';
import type { SourceFormat, StyleBlock } from '../format.ts';

/** CSS, and the languages that compile to it. */
export const styleSheet: SourceFormat = {
  matches: (file) => styleLanguageOf(file) !== undefined,
  isComponent: false,
  parse(file, text) {
    const whole = wholeOf(file, text);
    return { programs: [], blocks: [], styles: [whole], language: whole.language };
  },
  check: (file, text) => checkStyles(text, wholeOf(file, text)),
};

function wholeOf(file: string, text: string): StyleBlock {
  return { start: 0, end: text.length, language: styleLanguageOf(file) ?? 'css' };
}
