/**
 * Splits text roughly where byte-pair tokenizers do. A test compares the counts with those of a
 * real tokenizer.
 */
const TOKEN =
  /[ _./-]?(?:[A-Z]?[a-z]{1,9}|[A-Z]{1,3})|\d{1,3}|":\[?\{"|"\},\{"| ?[!-/:-@[-`{-~]{1,3}|\s{1,16}|[^]/g;
/** Emoji and random strings split into more pieces than words do. */
const EXTRA_TOKEN = /[\uD800-\uDBFF]|\d[A-Z]|[A-Z]\d|[A-Z]{2}[a-z]/g;
export const SAMPLE_LENGTH = 100_000;

/**
 * Estimates the tokens in a text. Each model counts in its own way, and a real tokenizer takes 50
 * MB. If `length` is given, `text` is the start of a text of that length, and the count is scaled
 * up.
 */
export function estimateTokens(text: string, length = text.length): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const count = (sample.match(TOKEN)?.length ?? 0) + (sample.match(EXTRA_TOKEN)?.length ?? 0);
  return count === 0 ? 0 : Math.ceil((count * length) / sample.length);
}

export function fitsTokens(text: string, maxTokens: number): boolean {
  return text.length <= maxTokens || estimateTokens(text) <= maxTokens;
}
