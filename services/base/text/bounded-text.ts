import { atOnce, type Steps } from '../async/slices.ts';
import { stringifyJson, writeJson } from '../json/json-writer.ts';
import { isRecord } from '../json/json.ts';
import { shrink } from './shrink.ts';
import { estimateTokens, SAMPLE_LENGTH } from './tokens.ts';

const ATTEMPTS = 12;

/** Returns the advice on how to get the whole result, given the `maxTokens` that it needs. */
type Remedy = (needed: number) => string;

/** Turns a result into the text that a model reads, cut to `maxTokens` if it is longer. */
export function boundedText(value: unknown, maxTokens: number, remedy: Remedy): string {
  return atOnce(boundedTextInSteps(value, maxTokens, remedy));
}

export function* boundedTextInSteps(value: unknown, maxTokens: number, remedy: Remedy): Steps<string> {
  const pieces: string[] = [];
  if (typeof value === 'string') pieces.push(value);
  else yield* writeJson(value, (piece) => pieces.push(piece));
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const total = length <= maxTokens ? 0 : estimateTokens(startOf(pieces), length);
  if (total <= maxTokens) return pieces.join('');

  const note = `Cut from about ${total} tokens to ${maxTokens}. ${remedy(Math.ceil(total / 100) * 100)}`;
  let budget = (length * maxTokens) / total;
  let text = '';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    yield;
    text = yield* withNote(shrink(value, budget), note);
    const used = estimateTokens(text);
    if (used <= maxTokens) break;
    budget *= (0.95 * maxTokens) / used;
  }
  return text;
}

function startOf(pieces: string[]): string {
  let start = '';
  for (const piece of pieces) if ((start += piece.slice(0, SAMPLE_LENGTH)).length >= SAMPLE_LENGTH) break;
  return start;
}

function* withNote(value: unknown, truncated: string): Steps<string> {
  if (typeof value === 'string') return `${value}\n[${truncated}]`;
  return yield* stringifyJson(isRecord(value) ? { ...value, truncated } : [value, { truncated }].flat());
}
