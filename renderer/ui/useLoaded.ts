import { useEffect, useState } from 'react';
import { describeError } from './toasts.ts';

interface Outcome<Value> {
  value?: Value;
  error?: string;
}

/**
 * Runs `load` whenever it changes, so wrap it in useCallback. The last value stays while the next
 * one loads, and an outdated result is dropped.
 */
export function useLoaded<Value>(load: () => Promise<Value>, version?: unknown) {
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Value> & { source?: unknown }>({});

  useEffect(() => {
    let isWanted = true;
    const settle = (next: Outcome<Value>): void => {
      if (isWanted) setOutcome({ ...next, source: load });
    };
    load().then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: describeError(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [load, version, reloads]);

  const { value, error, source } = outcome;
  return { value, error, loading: source !== load, reload: () => setReloads((count) => count + 1) };
}
