import type { Effects } from '../effects-reply.ts';

/**
 * The outcome of entering a value: fields to add to the reply, or the reason that the call fails.
 */
export type Verdict =
  Pick<Effects, 'note' | 'chosen' | 'dropped' | 'enteredBy'> | { problem: string; hint: string };
