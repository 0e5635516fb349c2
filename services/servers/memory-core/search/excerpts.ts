import { head } from '../../../base/text/text.ts';
import { ENVELOPE_TOKENS, fits, NOTE_TOKENS } from '../../../base/text/token-budget.ts';
import { queryTerms } from '../../../data/store/terms.ts';

const SHORTEST = 120;

/** Shortens long texts around the query's words, so that one long hit does not push out all the others. */
export function excerpted<Item extends object>(
  whole: Item[],
  fields: (keyof Item)[],
  query: string,
  maxTokens: number,
): { items: Item[]; isCut: boolean } {
  const allFit = (items: Item[]): boolean => fits(items, maxTokens, ENVELOPE_TOKENS + NOTE_TOKENS);
  if (allFit(whole)) return { items: whole, isCut: false };

  const terms = queryTerms(query)
    .split(' ')
    .sort((a, b) => b.length - a.length);
  for (let length = maxTokens * 4; ; length = Math.floor(length * 0.7)) {
    const items = whole.map((item) => {
      const shortened = fields.flatMap((field) => {
        const text = item[field];
        return typeof text === 'string'
          ? [[field, excerpt(text, terms, Math.max(length, SHORTEST))] as const]
          : [];
      });
      return { ...item, ...Object.fromEntries(shortened) };
    });
    if (length > SHORTEST && !allFit(items)) continue;
    while (items.length > 1 && !allFit(items)) items.length = Math.floor(items.length * 0.9);
    return { items, isCut: true };
  }
}

function excerpt(text: string, terms: string[], length: number): string {
  if (text.length <= length) return text;
  const lowerCase = text.toLowerCase();
  const match = terms.map((term) => lowerCase.indexOf(term)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(match - Math.floor(length / 3), text.length - length));
  const kept = head(text.slice(start).replace(/^[\uDC00-\uDFFF]/, ''), length);
  return `${start > 0 ? '…' : ''}${kept}… (${text.length - kept.length} more characters)`;
}
