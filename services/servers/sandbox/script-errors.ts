import { clip } from '../../base/text/text.ts';
import { type ErrorCode, ToolError } from '../../base/tool-error.ts';
import type { Thrown } from './guest.ts';
import { MAX_VALUE_MB, MEMORY_MB } from './protocol.ts';

export const SCRIPT_FILE = 'script.js';

const MAX_MESSAGE_LENGTH = 2000;
const ABSENT =
  /'(require|process|fetch|Buffer|window|document|set(Timeout|Interval))' is not defined|^SyntaxError|load module/;

/** Returns the script's innermost line number in a stack trace. */
export function lineOf(stack: unknown): number | undefined {
  const line = /\bscript\.js:(\d+)/.exec(String(stack))?.[1];
  return line === undefined ? undefined : Number(line);
}

/**
 * Converts an uncaught error. It keeps its code only if a tool really returned that code to the
 * script.
 */
export function uncaught({ message, code, hint }: Thrown, codesSeen: ReadonlySet<string>): ToolError {
  const cause = clip(message, MAX_MESSAGE_LENGTH);
  if (code !== undefined && codesSeen.has(code)) {
    return new ToolError(code as ErrorCode, cause, clip(String(hint), MAX_MESSAGE_LENGTH));
  }
  if (/^InternalError: (out of memory|string too long)/.test(cause)) return outOfMemory();
  return new ToolError(
    'SCRIPT_ERROR',
    cause,
    ABSENT.test(cause)
      ? "A script is the body of an async function, with no imports. It has tools, the SDK's services, console and sleep as globals, and nothing else."
      : 'Correct the script.',
  );
}

export function outOfMemory(): ToolError {
  return new ToolError(
    'TOO_LARGE',
    `The script ran out of memory: it may use ${MEMORY_MB} MB.`,
    'Work through the data in pages, and keep only what the answer needs.',
  );
}

export function neverSettles(): ToolError {
  return new ToolError(
    'SCRIPT_ERROR',
    'The script awaits a promise that will never settle: no call or sleep is pending.',
    'Resolve the promise, or use sleep(ms) to wait.',
  );
}

export function requireSmall(json: string, what: string): void {
  if (json.length <= MAX_VALUE_MB * 1024 * 1024) return;
  throw new ToolError('TOO_LARGE', `${what} is over the limit of ${MAX_VALUE_MB} MB.`, 'Send less at once.');
}
