import { encode } from 'gpt-tokenizer/encoding/o200k_base';

/** A real tokenizer's count, where the host only estimates. */
export function countTokens(text: string): number {
  return encode(text, { disallowedSpecial: new Set() }).length;
}
