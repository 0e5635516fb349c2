import type { PageErrorCode } from '../protocol.ts';

/** A failure that an agent can act on: the message names the cause, and the hint the next step. */
export class PageError extends Error {
  readonly code: PageErrorCode;
  readonly hint: string;

  constructor(code: PageErrorCode, message: string, hint: string) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/** For work on the app's own stack or objects, which a fault of the client must never break. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function messageOf(error: unknown): string {
  return attempt(() => (error instanceof Error ? error.message : String(error))) ?? 'an unreadable value';
}

/** The first few of some names, for a hint. */
export function listed(names: Iterable<string>, limit = 20): string {
  const all = [...names];
  const rest = all.length > limit ? ` and ${all.length - limit} more` : '';
  return all.length === 0 ? 'none' : all.slice(0, limit).join(', ') + rest;
}
