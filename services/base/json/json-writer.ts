import type { Steps } from '../async/slices.ts';
import { head } from '../text/text.ts';
import { isLarge, keysOf, sizeOf, STEP_SIZE } from './json.ts';

type Write = (piece: string) => void;

/** `JSON.stringify` in steps. It hands the text to `write` piece by piece. */
export function* writeJson(value: unknown, write: Write): Steps<void> {
  if (!isLarge(value) || hasOwnForm(value)) write(JSON.stringify(value ?? null));
  else if (typeof value === 'string') yield* writeString(value, write);
  else if (Array.isArray(value)) yield* writeList(value, write);
  else yield* writeObject(value as Record<string, unknown>, write);
}

export function* stringifyJson(value: unknown): Steps<string> {
  let text = '';
  yield* writeJson(value, (piece) => (text += piece));
  return text;
}

function hasOwnForm(value: unknown): boolean {
  return (
    typeof value === 'object' && value !== null && 'toJSON' in value && typeof value.toJSON === 'function'
  );
}

function* writeString(text: string, write: Write): Steps<void> {
  write('"');
  for (let start = 0; start < text.length; yield) {
    const piece = head(text.slice(start), STEP_SIZE) || text.slice(start);
    write(JSON.stringify(piece).slice(1, -1));
    start += piece.length;
  }
  write('"');
}

function* writeList(items: unknown[], write: Write): Steps<void> {
  for (let start = 0; start < items.length; yield) {
    let end = start;
    for (let room = STEP_SIZE; end < items.length && (room -= sizeOf(items[end], room) + 1) > 0;) end++;
    write(start === 0 ? '[' : ',');
    if (end > start) write(JSON.stringify(items.slice(start, end)).slice(1, -1));
    else yield* writeJson(items[end++], write);
    start = end;
  }
  write(']');
}

function* writeObject(object: Record<string, unknown>, write: Write): Steps<void> {
  let pending = '{';
  let separator = '';
  for (const key of keysOf(object)) {
    const member = object[key];
    if (member === undefined || typeof member === 'function') continue;
    pending += `${separator}${JSON.stringify(key)}:`;
    separator = ',';
    const isSmall = !isLarge(member);
    if (isSmall) pending += JSON.stringify(member);
    if (isSmall && pending.length < STEP_SIZE) continue;
    write(pending);
    pending = '';
    yield;
    if (!isSmall) yield* writeJson(member, write);
  }
  write(`${pending}}`);
}
