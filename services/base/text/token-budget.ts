import { estimateTokens, fitsTokens } from './tokens.ts';

/** The room that a reply keeps for the fields around its list, if the caller has not measured them. */
export const ENVELOPE_TOKENS = 80;
/** The room that a reply keeps for a note on what it leaves out. */
export const NOTE_TOKENS = 60;

/** Counts down the room in a reply while items are added to it one by one. */
export class TokenBudget {
  #room: number;
  #isEmpty = true;

  constructor(tokens: number) {
    this.#room = tokens;
  }

  /**
   * Charges for an item and says whether it fits. The first item always does, so that paging makes progress.
   * After one item has not fitted, no later one does.
   */
  admits(item: unknown, separatorTokens = 0): boolean {
    if (this.#room === Infinity) return true;
    this.#room -= tokensOf(item) + separatorTokens;
    const fits = this.#isEmpty || this.#room >= 0;
    this.#isEmpty = false;
    return fits;
  }
}

/** Estimates a text as it is, and any other value as JSON. */
export function tokensOf(value: unknown): number {
  return estimateTokens(typeof value === 'string' ? value : JSON.stringify(value));
}

/** The first items that fit a reply in which `reserved` tokens are taken, and at least one. */
export function fitItems<Item>(items: Iterable<Item>, maxTokens: number, reserved = ENVELOPE_TOKENS): Item[] {
  const budget = new TokenBudget(maxTokens - reserved);
  const kept: Item[] = [];
  for (const item of items) {
    if (!budget.admits(item, 1)) break;
    kept.push(item);
  }
  return kept;
}

/** Whether a whole value fits a reply in which `reserved` tokens are taken. */
export function fits(value: unknown, maxTokens: number, reserved = ENVELOPE_TOKENS): boolean {
  return maxTokens === Infinity || fitsTokens(JSON.stringify(value), maxTokens - reserved);
}
