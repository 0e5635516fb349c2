import type { Position } from '../protocol.ts';
import { scriptText } from './scripts.ts';

/** The names around a call, as in `const [VARIABLE, set] = CALLEE(ARGUMENT)`. */
export interface CallSite {
  variable?: string;
  callee?: string;
  argument?: string;
}

const REACH = 500;
/** What may stand between `=` and the spot that a stack points at: `React.`, `(0, x["useState"])`, `create()`. */
const DECLARED =
  /(?:\[\s*([\w$]+)(?![\w$])[^[\]=]*\]|(?:const|let|var|,)\s+([\w$]+))\s*=\s*(?:\/\*.*?\*\/\s*)?(?:\(0,\s*)?[\w$.]*(?:\["\w+"\])?(?:\(?\))?$/;
/** A stack points at the start of the callee's name, or at the bracket after a callee that has none. */
const CALL_START = /^(?:[^\w$][\w$]+|[)\]])\(/;
const FIRST_ARGUMENT = /^[\w$.]*\)?\(\s*(?:[\w$]+\.)*([A-Za-z_$][\w$]*)\s*[,)]/;

export function callSiteIn(text: string, offset: number): CallSite {
  const [, destructured, plain] = DECLARED.exec(text.slice(Math.max(offset - REACH, 0), offset)) ?? [];
  const after = text.slice(offset, offset + REACH);
  return {
    variable: destructured ?? plain,
    callee: /^use[\w$]+/.exec(after)?.[0],
    argument: FIRST_ARGUMENT.exec(after)?.[1],
  };
}

export async function callSiteAt({ url, line, column }: Position): Promise<CallSite | undefined> {
  const text = await scriptText(url);
  if (text === undefined) return undefined;
  let lineStart = 0;
  for (let passed = 1; passed < line; passed++) lineStart = text.indexOf('\n', lineStart) + 1;
  const offset = lineStart + column - 1;
  // The server may by now hold another version of the script than the one that ran.
  return CALL_START.test(text.slice(offset - 1, offset + REACH)) ? callSiteIn(text, offset) : undefined;
}
