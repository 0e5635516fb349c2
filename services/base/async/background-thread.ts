import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';

/**
 * This gives a thread about a third of an ordinary share of the CPU. With much less, a running
 * build would hold up the first search.
 */
const NICENESS = 5;

/**
 * Lowers the calling worker's priority below that of the host's thread. Only Linux keeps a priority
 * for each thread.
 */
export function lowerThreadPriority(): void {
  if (process.platform !== 'linux') return;
  setPriority(Math.max(getPriority(), NICENESS));
}

/**
 * A worker calls this if it awaits something before it listens for messages. With an empty event
 * loop, the worker would block until V8's background tasks end, and one of those may be waiting for
 * the worker to collect garbage (nodejs/node#54918).
 */
export function keepEventLoopTurning(): void {
  parentPort?.ref();
}
