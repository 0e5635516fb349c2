import { isRecord } from '../support/json.ts';
import { shrink } from './shrink.ts';
import { estimateTokens, fitsTokens } from './tokens.ts';

const ATTEMPTS = 12;

/**
 * A result as the text that a model reads, within `maxTokens`.
 * `remedy` says how to get the whole, given the `maxTokens` that it would take.
 */
export function boundedText(value: unknown, maxTokens: number, remedy: (needed: number) => string): string {
  const whole = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  if (fitsTokens(whole, maxTokens)) return whole;

  const total = estimateTokens(whole);
  const note = `Cut from about ${total} tokens to ${maxTokens}. ${remedy(Math.ceil(total / 100) * 100)}`;
  const sizes = new WeakMap<object, number>();
  let budget = (whole.length * maxTokens) / total;
  let text = '';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    text = withNote(shrink(value, budget, sizes), note);
    const used = estimateTokens(text);
    if (used <= maxTokens) break;
    budget *= (0.95 * maxTokens) / used;
  }
  return text;
}

function withNote(value: unknown, truncated: string): string {
  if (typeof value === 'string') return `${value}\n[${truncated}]`;
  if (isRecord(value)) return JSON.stringify({ ...value, truncated });
  return JSON.stringify([value, { truncated }].flat());
}
