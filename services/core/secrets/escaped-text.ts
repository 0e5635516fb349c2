import type { Steps } from '../../base/async/slices.ts';
import type { Span } from './secret-values.ts';

/** A way of writing that hides the punctuation between a name and its value. */
export interface Escaping {
  /** Global, and without groups. */
  pattern: RegExp;
  /** Gives one character, or none for an escape that only decorates. */
  decode: (escape: string) => string;
}

const JSON_ESCAPES: Partial<Record<string, string>> = { '\\n': '\n', '\\r': '\r', '\\t': '\t' };

export const JSON_ESCAPING: Escaping = {
  pattern: /\\[nrt"\\]/g,
  decode: (escape) => JSON_ESCAPES[escape] ?? escape.charAt(1),
};

const ENTITIES: Partial<Record<string, string>> = {
  '&quot;': '"',
  '&#34;': '"',
  '&#39;': "'",
  '&#x27;': "'",
};

/** Punctuation in a URL, quotes in HTML, a terminal's colours, and the end of bold text in Markdown. */
export const DISPLAY_ESCAPING: Escaping = {
  pattern:
    /%(?:2[0236CF7]|3[ADF]|40|[57][BD])|&(?:quot|#3[49]|#x27);|\p{Cc}\[[\d;]{0,20}m|(?<=[\w:])\*\*(?=[: ])/giu,
  decode: (escape) => (escape.startsWith('%') ? decodeURIComponent(escape) : (ENTITIES[escape] ?? '')),
};

/** Searches a text as it reads without its escapes, and gives what was found by its place in the text itself. */
export function* findBehindEscapes(
  text: string,
  { pattern, decode }: Escaping,
  find: (decoded: string, found: Span[]) => Steps<void>,
): Steps<Span[]> {
  const decoded = text.replace(pattern, decode);
  if (decoded.length === text.length) return [];
  const found: Span[] = [];
  yield;
  yield* find(decoded, found);
  yield;
  if (found.length === 0) return found;

  // For each decoded character, these hold where its spelling starts and ends in the text.
  const starts: number[] = [];
  const ends: number[] = [];
  let at = 0;
  const passPlainText = (until: number): void => {
    for (; at < until; ends.push(++at)) starts.push(at);
  };
  for (const { index, 0: escape } of text.matchAll(pattern)) {
    passPlainText(index);
    at += escape.length;
    if (decode(escape) === '') continue;
    starts.push(index);
    ends.push(at);
  }
  passPlainText(text.length);
  return found.map(([start, end]) => [starts[start] ?? text.length, ends[end - 1] ?? text.length]);
}
