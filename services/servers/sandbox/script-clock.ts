import type { Worker } from 'node:worker_threads';

const TICK_MS = 25;

/**
 * Calls `onSpent` when a script's time is up, and returns a function that stops the clock. While a
 * call waits for approval, only the time that the script spends computing counts.
 */
export function startClock(
  worker: Worker,
  { timeoutMs, isHeld, onSpent }: { timeoutMs: number; isHeld: () => boolean; onSpent: () => void },
): () => void {
  const read = () => ({ wall: performance.now(), busy: worker.performance.eventLoopUtilization().active });
  let before = read();
  let spent = 0;
  const timer = setInterval(() => {
    const now = read();
    spent += isHeld() ? now.busy - before.busy : now.wall - before.wall;
    before = now;
    if (spent < timeoutMs) return;
    clearInterval(timer);
    onSpent();
  }, TICK_MS);
  return () => clearInterval(timer);
}
