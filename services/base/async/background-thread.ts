import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';

/** A third of an ordinary share. Much less, and a running build would hold up the first search. */
const NICENESS = 5;

/** Has the calling worker yield the processor to the host's thread. Only Linux keeps a priority for each thread. */
export function lowerThreadPriority(): void {
  if (process.platform !== 'linux') return;
  setPriority(Math.max(getPriority(), NICENESS));
}

/**
 * For a worker that awaits something before it listens. With an empty event loop it would block until V8's
 * background tasks end, and one of those may wait for it to collect garbage (nodejs/node#54918).
 */
export function keepEventLoopTurning(): void {
  parentPort?.ref();
}
