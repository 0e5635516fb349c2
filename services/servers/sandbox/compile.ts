import { transform } from 'sucrase';
import { messageOf } from '../../base/errors.ts';
import type { Thrown } from './guest.ts';
import { SCRIPT_FILE } from './script-errors.ts';

/** Compiles the script to a JavaScript function expression, keeping its line numbers. */
export function compile(code: string): string | Thrown {
  try {
    return transform(`(async () => {${code}\n})`, {
      transforms: ['typescript'],
      disableESTransforms: true,
      keepUnusedImports: true,
    }).code;
  } catch (error) {
    const { loc } = error as { loc?: { line: number } };
    const message = `SyntaxError: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`;
    return { message, stack: loc && `${SCRIPT_FILE}:${loc.line}` };
  }
}
