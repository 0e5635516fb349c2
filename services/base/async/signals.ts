import pTimeout from 'p-timeout';

/** Rejects as soon as the signal aborts. The work itself goes on, because other callers may be waiting for it. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return pTimeout(work, { milliseconds: Infinity, signal });
}

/**
 * Gives `work` a signal that aborts with the caller's signal or after a time. `AbortSignal.any` is not used, as it
 * leaks on a long-lived signal and can lose an `AbortSignal.timeout` to the garbage collector.
 */
export async function withDeadline<Value>(
  milliseconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  signal.throwIfAborted();
  const limited = new AbortController();
  const abort = (): void => limited.abort(signal.reason);
  const timer = setTimeout(
    () => limited.abort(new Error(`timed out after ${milliseconds / 1000} s`)),
    milliseconds,
  );
  signal.addEventListener('abort', abort);
  try {
    return await work(limited.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
