import type { Bug } from '../../e2e/apps/proving/bugs/bug.ts';
import type { ToolCall } from '../../e2e/apps/proving/bugs/calls.ts';
import type { Contestant } from '../browser/contestant.ts';

export interface Exchange extends ToolCall {
  reply: string;
}

/** A browser tool, with the fewest calls that we know for each part of the work. */
export interface Solver {
  browser: Contestant;
  /** Takes the steps, and looks at the result. Throws if the symptom did not show. */
  diagnose(bug: Bug): Promise<Exchange[]>;
  /** The same after the fix. Throws if the replies do not show the cure. */
  check(bug: Bug): Promise<Exchange[]>;
}

export async function exchange(browser: Contestant, { tool, args }: ToolCall): Promise<Exchange> {
  return { tool, args, reply: await browser.call(tool, args) };
}

export function assertShown(isShown: boolean, what: string, exchanges: Exchange[]): Exchange[] {
  if (!isShown) throw new Error(`The reply does not show ${what}: ${exchanges.at(-1)?.reply}`);
  return exchanges;
}
