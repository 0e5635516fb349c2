import type { Effects } from '../effects-reply.ts';

/** What became of a value: what the reply adds to the effects, or why the call fails. */
export type Verdict =
  Pick<Effects, 'note' | 'chosen' | 'dropped' | 'enteredBy'> | { problem: string; hint: string };
