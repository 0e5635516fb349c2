import { createContext, use } from 'react';
import { clock, day } from './format.ts';

/** Set by a list that reaches back further than today. */
export const ShowsDates = createContext(false);

export function Time({ at }: { at: number }) {
  return <time>{use(ShowsDates) ? `${day(at)} ${clock(at)}` : clock(at)}</time>;
}
