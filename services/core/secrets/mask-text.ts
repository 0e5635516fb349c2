import { atOnce, type Steps } from '../../base/async/slices.ts';
import { STEP_SIZE } from '../../base/json/json.ts';
import { DISPLAY_ESCAPING, findBehindEscapes } from './escaped-text.ts';
import type { KnownValues } from './known-values.ts';
import { findNamedValues, MAX_VALUE_LENGTH } from './named-values.ts';
import { NAME_HINT } from './secret-keys.ts';
import { findShapes, SHAPE_HINT } from './secret-shapes.ts';
import { MASK, type Span } from './secret-values.ts';
import type { Syntax } from './written-values.ts';

export interface TextMasking {
  /** Gives the mask for a secret. */
  hide: (secret: string) => string;
  known?: KnownValues[];
  syntax?: Syntax;
}

/**
 * This many characters before a window are read with it, so that a name that crosses the window's
 * start is seen whole.
 */
const LOOK_BEHIND = 500;

const ANY_HINT = new RegExp(`${NAME_HINT.source}|${SHAPE_HINT.source}`, 'i');

/** Replaces each secret inside a text. */
export function maskText(text: string, masking: TextMasking): string {
  return atOnce(maskLongText(text, masking));
}

/** Nearly all strings fail this quick test, and need no search. */
export function mayHoldSecret(text: string, known: KnownValues[]): boolean {
  return (text.length > 5 && ANY_HINT.test(text)) || known.some((values) => values.mayBeIn(text));
}

/** Searches window by window. Each overlaps the next by the length of the longest secret. */
export function* maskLongText(text: string, masking: TextMasking): Steps<string> {
  let masked = '';
  let copied = 0;
  let pending: Span[] = [];
  for (let start = 0, isLast = false; !isLast; start += STEP_SIZE) {
    const offset = Math.max(0, start - LOOK_BEHIND);
    const window = text.slice(offset, start + STEP_SIZE + MAX_VALUE_LENGTH);
    isLast = offset + window.length === text.length;
    const found = (yield* secretsIn(window, masking)).map(([from, to]): Span => [offset + from, offset + to]);
    const spans = joined([...pending, ...found]);
    // A secret that starts in the next window is held back, since that window may find a longer match.
    pending = isLast ? [] : spans.filter(([from]) => from >= start + STEP_SIZE);
    yield;
    for (const [from, to] of spans.slice(0, spans.length - pending.length)) {
      if (to <= copied) continue;
      const begin = Math.max(from, copied);
      masked += text.slice(copied, begin) + masking.hide(text.slice(begin, to));
      copied = to;
      yield;
    }
  }
  return copied === 0 ? text : masked + text.slice(copied);
}

function* secretsIn(text: string, { known = [], syntax = 'unknown' }: TextMasking): Steps<Span[]> {
  const found: Span[] = [];
  for (const values of known) values.findIn(text, found);
  const find = (searched: string, spans: Span[]): Steps<void> => {
    findShapes(searched, spans);
    return findNamedValues(searched, syntax, spans);
  };
  yield* find(text, found);
  for (const span of yield* findBehindEscapes(text, DISPLAY_ESCAPING, find)) found.push(span);
  return found.length > 0 && text.includes('[masked:') ? withoutMasks(joined(found), text) : found;
}

/** Sorts spans and merges those that overlap. */
function joined(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** Removes existing masks from the spans, so that masking a text twice changes nothing more. */
function withoutMasks(spans: Span[], text: string): Span[] {
  const masks = [...text.matchAll(MASK)].map(({ index, 0: mask }): Span => [index, index + mask.length]);
  const outside: Span[] = [];
  let next = 0;
  for (const [start, end] of spans) {
    let from = start;
    for (let mask; (mask = masks[next]) && mask[0] < end; next++) {
      if (mask[0] > from) outside.push([from, mask[0]]);
      from = Math.max(from, mask[1]);
      if (mask[1] > end) break;
    }
    if (from < end) outside.push([from, end]);
  }
  return outside;
}
