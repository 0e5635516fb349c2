import { getPriority, setPriority } from 'node:os';

/** A third of an ordinary share. Much less, and a running build would hold up the first search. */
const NICENESS = 5;

/** Has the calling worker yield the processor to the host's thread. Only Linux keeps a priority for each thread. */
export function lowerThreadPriority(): void {
  if (process.platform !== 'linux') return;
  setPriority(Math.max(getPriority(), NICENESS));
}
