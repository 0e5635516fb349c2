import { CssSyntaxError, parse } from 'postcss';
import { parse as parseScss } from 'postcss-scss';
import { lineAt } from '../../../base/text/text.ts';
import type { StyleBlock } from './format.ts';

/** Throws a SyntaxError for CSS or SCSS that does not parse. Other languages are left to their compilers. */
export function checkStyles(text: string, { start, end, language }: StyleBlock): void {
  try {
    if (language === 'css') parse(text.slice(start, end), { map: false });
    if (language === 'scss') parseScss(text.slice(start, end), { map: false });
  } catch (error) {
    if (!(error instanceof CssSyntaxError)) throw error;
    const line = lineAt(text, start) + (error.line ?? 1) - 1;
    throw new SyntaxError(`${error.reason} (${line}:${error.column ?? 1})`, { cause: error });
  }
}
