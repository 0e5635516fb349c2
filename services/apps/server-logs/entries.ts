// Groups a server's lines into entries, so that an error and its stack are read as one.
import { isRecord, tryParseJson } from '../../base/json/json.ts';
import type { ServerLine } from './server-run.ts';

export interface Entry {
  /** The `seq` of its last line. */
  seq: number;
  type: 'log' | 'warn' | 'error';
  timestamp: number;
  /** Its lines, apart from the frames of its stack. */
  text: string[];
  /** The frames of its stack, innermost first. */
  frames: string[];
}

/** Only the start of a line decides its type. */
const HEAD_LENGTH = 200;
const MAX_MESSAGE_LINES = 20;

const NODE_FRAME = /^\s+at (?:\S.*[\d)]|<anonymous>)(?: \{)?$/;
const PYTHON_FRAME = /^\s+File "[^"]+", line \d/;
const TRACEBACK = 'Traceback (most recent call last)';
const ERROR = /(?:Error|Exception)(?: \[\w+\])?(?::|$)|(?:^|[\s[])(?:error[:\]]|ERROR\b|FATAL\b)|^ ?[⨯✘]/;
const WARNING = /Warning:|(?:^|[\s[])(?:warn(?:ing)?[:\]]|WARN(?:ING)?\b)|^\s*⚠/;
/** An indented line, a closing bracket or the marked line of a code frame. */
const CONTINUATION = /^(?: {2}|\t|[}\]][,;]?$|> +\d+ \|)/;

export function entriesOf(lines: readonly ServerLine[]): Entry[] {
  // The two streams are separate pipes, so a line of one can arrive in the middle of the other's entry.
  const groups = (['stdout', 'stderr'] as const).flatMap((name) =>
    group(lines.filter(({ stream }) => stream === name)),
  );
  return groups.sort((first, second) => first.seq - second.seq);
}

function group(lines: ServerLine[]): Entry[] {
  const entries: Entry[] = [];
  for (const { text, seq, at } of lines) {
    const type = typeOf(text);
    const isFrame = NODE_FRAME.test(text) || PYTHON_FRAME.test(text);
    if (isFrame) joinMessageLines(entries);
    const last = entries.at(-1);
    if (!last || !(isFrame || continues(last, text, type, at))) {
      entries.push({ seq, timestamp: at, ...(structured(text) ?? { type, text: [text], frames: [] }) });
      continue;
    }
    last.seq = seq;
    if (isOpenTraceback(last)) addToTraceback(last, text, isFrame);
    else if (isFrame) last.frames.push(text.trim().replace(/ \{$/, ''));
    else last.text.push(text);
    // `console.trace` prints a stack that is no error's.
    if (isFrame && last.type === 'log' && !last.text[0]?.startsWith('Trace')) last.type = 'error';
  }
  return entries;
}

function typeOf(text: string): Entry['type'] {
  const head = text.slice(0, HEAD_LENGTH);
  return ERROR.test(head) || head.startsWith(TRACEBACK) ? 'error' : WARNING.test(head) ? 'warn' : 'log';
}

function continues(entry: Entry, text: string, type: Entry['type'], at: number): boolean {
  if (isOpenTraceback(entry) || isOpenKey(entry)) return true;
  if (!CONTINUATION.test(text)) return false;
  // Some servers indent all that they print, so only what was written in one go belongs together.
  return entry.timestamp === at && (entry.type === 'error' || type !== 'error');
}

/** A private key is masked only if all its lines are in one text. */
function isOpenKey({ text }: Entry): boolean {
  const isKey = text[0]?.includes('-----BEGIN ') === true;
  return isKey && text.length < 100 && !text.at(-1)?.includes('-----END ');
}

function isOpenTraceback({ text }: Entry): boolean {
  return text[0]?.startsWith(TRACEBACK) === true;
}

/** Python prints the outermost frame first, each with its code, and the message last. */
function addToTraceback(entry: Entry, text: string, isFrame: boolean): void {
  if (isFrame) entry.frames.unshift(text.trim());
  else if (!text.startsWith(' ')) entry.text = [text];
}

/** A message of several lines looks like several entries until its stack follows. */
function joinMessageLines(entries: Entry[]): void {
  const recent = entries.slice(-MAX_MESSAGE_LINES);
  const [head, ...rest] = recent.slice(
    recent.findLastIndex(({ type, frames }) => type !== 'log' || frames.length > 0),
  );
  if (head?.type !== 'error' || head.frames.length > 0 || rest.at(-1)?.timestamp !== head.timestamp) return;
  head.text.push(...entries.splice(-rest.length).flatMap(({ text }) => text));
}

/** Reads a line of a JSON logger such as pino or winston, whose stack is inside a string. */
function structured(text: string): Pick<Entry, 'type' | 'text' | 'frames'> | undefined {
  const record = text.startsWith('{"') ? tryParseJson(text) : undefined;
  if (!isRecord(record) || record.level === undefined) return undefined;
  const { level, err, error } = record;
  const isError = ([50, 60, 'error', 'fatal'] as unknown[]).includes(level);
  const type = isError ? 'error' : level === 40 || level === 'warn' ? 'warn' : 'log';
  const stack = [err, error, record].filter(isRecord).find((holder) => holder.stack)?.stack;
  if (typeof stack !== 'string') return { type, text: [text], frames: [] };
  const lines = stack.split('\n');
  const rest = JSON.stringify(record, (_, value: unknown) => (value === stack ? undefined : value));
  return {
    type,
    text: [...lines.filter((line) => !NODE_FRAME.test(line)), rest],
    frames: lines.filter((line) => NODE_FRAME.test(line)).map((line) => line.trim()),
  };
}
