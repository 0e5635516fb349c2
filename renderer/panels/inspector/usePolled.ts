import { useEffect, useState } from 'react';
import { describeError } from '../../ui/toasts.ts';

const SHORTEST_PAUSE_MS = 400;

/**
 * The pause is this many times the last read's duration, so that polling does not slow down a large
 * app.
 */
const PAUSE_FACTOR = 10;

interface Polled<Value> {
  value?: Value;
  error?: string;
}

/** Polls `read` while the window is visible. Wrap `read` in useCallback. */
export function usePolled<Value>(read: () => Promise<Value>): Polled<Value> {
  const [polled, setPolled] = useState<Polled<Value> & { source?: unknown }>({});

  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let last: string | undefined;
    const poll = async (): Promise<void> => {
      const start = performance.now();
      if (!document.hidden || last === undefined) {
        const next = await read().then(
          (value) => ({ value }),
          (error: unknown) => ({ error: describeError(error) }),
        );
        const json = JSON.stringify(next);
        if (isWanted && json !== last) setPolled({ ...next, source: read });
        last = json;
      }
      const pauseMs = Math.min(5000, Math.max(SHORTEST_PAUSE_MS, (performance.now() - start) * PAUSE_FACTOR));
      if (isWanted) timer = setTimeout(() => void poll(), pauseMs);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [read]);

  return polled.source === read ? polled : {};
}
