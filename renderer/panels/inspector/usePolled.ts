import { useEffect, useState } from 'react';
import { useFeed } from '../../host.ts';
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

/** Polls `read` while the window is visible, and at once after a write or an undo. Wrap `read` in useCallback. */
export function usePolled<Value>(read: () => Promise<Value>): Polled<Value> {
  const [polled, setPolled] = useState<Polled<Value> & { source?: unknown }>({});

  const changes = useFeed('changes.states');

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
  }, [read, changes]);

  return polled.source === read ? polled : {};
}
