import type { Position } from '../protocol.ts';

export interface Frame extends Position {
  name: string;
}

/** Chromium writes `at name (url:1:2)`; Firefox and Safari write `name@url:1:2`. */
const FRAME_START = /^\s*(?:at (?:async )?(?:(.*?) \()?|(?!\s)(.*?)@)/;
const FRAME_END = /:(\d+):(\d+)\)?$/;

/** Innermost first. */
export function framesOf(stack: string | undefined): Frame[] {
  return (stack ?? '').split('\n').flatMap((text) => {
    const [start, chromium, other] = FRAME_START.exec(text) ?? [];
    const [end, line, column] = FRAME_END.exec(text) ?? [];
    const url = start && end && text.slice(start.length, -end.length);
    return url ? [{ name: chromium ?? other ?? '', url, line: Number(line), column: Number(column) }] : [];
  });
}

/** The whole stack, which Chromium would cut at ten frames. */
export function captureStack(): Error {
  const engine = Error as { stackTraceLimit?: number };
  const limit = engine.stackTraceLimit;
  engine.stackTraceLimit = 100;
  const error = new Error();
  engine.stackTraceLimit = limit;
  return error;
}

export function isLibraryUrl(url: string): boolean {
  return /node_modules|\/\.vite\/|\/deps\//.test(url);
}
