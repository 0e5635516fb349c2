import { format } from 'node:util';
import type { Protocol } from 'devtools-protocol';
import type { ConsoleLevel } from '../../../../client/protocol.ts';
import { clip } from '../../../base/text/text.ts';
import { isSecretKey } from '../../../core/secrets/secret-keys.ts';
import type { Cdp } from '../cdp.ts';
import { describeMismatch } from './hydration.ts';

const LEVELS: Partial<Record<string, ConsoleLevel>> = {
  error: 'error',
  assert: 'error',
  warning: 'warn',
  info: 'info',
};
/**
 * This is far more than a logged line keeps, so that the stack after a long message is still found.
 */
const MAX_ARGUMENT_LENGTH = 200_000;
const STACK_LINE = /^[ \t]+at .*$/gm;

export interface PageLine {
  type: ConsoleLevel;
  message: string;
  /** The stack in V8's format, before source maps are applied. */
  stack: string;
  /** Undefined for what the browser itself reports: a failed load, a blocked script, a worker's line. */
  contextId?: number;
  source?: string;
  /** What to say in place of the message, if it reports a hydration mismatch. */
  mismatch?: ReturnType<typeof describeMismatch>;
}

export function followConsole(cdp: Cdp, onLine: (line: PageLine) => void): void {
  cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
    const {
      exception,
      text,
      url = '',
      lineNumber,
      columnNumber,
      stackTrace,
      executionContextId = 0,
    } = details;
    const frames = stackTrace?.callFrames.length
      ? stackTrace.callFrames
      : [{ url, lineNumber, columnNumber }];
    const described = exception
      ? `${text.replace(/^(Uncaught( \(in promise\))?).*/s, '$1')} ${show(exception)}`
      : text;
    onLine({ type: 'error', ...split(described, frames), contextId: executionContextId });
  });
  cdp.on('Runtime.consoleAPICalled', ({ type, args, stackTrace, executionContextId }) => {
    const [first = '', ...rest] = args.map(show);
    const text = format(first.replace(/%[oOdif]/g, '%s'), ...rest);
    onLine({
      type: LEVELS[type] ?? 'log',
      ...split(text, stackTrace?.callFrames ?? []),
      contextId: executionContextId,
    });
  });
  cdp.on('Log.entryAdded', ({ entry: { level, source, text, url = '' } }) => {
    if (level === 'verbose' || url.endsWith('/favicon.ico')) return;
    const message = source === 'network' ? `${text} ${url}` : text;
    onLine({ type: LEVELS[level] ?? 'log', message: clip(message, 2000), stack: '', source });
  });
}

function show({ value, description, type, subtype, preview }: Protocol.Runtime.RemoteObject): string {
  if (preview && subtype !== 'error') return `{${preview.properties.map(showProperty).join(', ')}}`;
  return clip(description ?? (type === 'undefined' ? type : String(value)), MAX_ARGUMENT_LENGTH);
}

/** A secret's value is quoted, because masking would take an unquoted one for a variable's name. */
function showProperty({ name, type, value = '' }: Protocol.Runtime.PropertyPreview): string {
  return `${name}: ${type === 'string' && isSecretKey(name) ? JSON.stringify(value) : value}`;
}

/**
 * Splits a text into message and stack. An error's own stack is preferred to the place where it was
 * logged.
 */
function split(
  text: string,
  frames: Pick<Protocol.Runtime.CallFrame, 'url' | 'lineNumber' | 'columnNumber'>[],
) {
  const own = text.match(STACK_LINE);
  const lines =
    own ??
    frames.map(({ url, lineNumber, columnNumber }) => `    at ${url}:${lineNumber + 1}:${columnNumber + 1}`);
  return {
    mismatch: describeMismatch(text),
    message: clip(
      text
        .replace(STACK_LINE, '')
        .replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space))
        .trim(),
      2000,
    ),
    stack: lines
      .filter((line) => /(?:https?|about|webpack-internal):\/\//.test(line))
      .slice(0, 20)
      .join('\n'),
  };
}
