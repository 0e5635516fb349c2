import { type RefObject, useEffect, useState } from 'react';
import type { Clearing, ConsoleFilter } from '../../../electron/features/console.ts';
import { invoke, watch } from '../../host.ts';
import { attempt } from '../../ui/toasts.ts';
import { appendFolded, type ConsoleRow } from './fold.ts';

/** Ten redraws a second read as live, and leave the window time for everything else. */
const PULL_MS = 100;

interface Shown {
  rows?: ConsoleRow[];
  /** How many lines that pass the filter are in no row, though the host still has them. */
  unlisted: number;
  dropped: number;
}

/** The lines that pass the filter and have not been cleared, kept up to date except while `isHeld`. */
export function useConsoleRows(filter: ConsoleFilter, clearings: Clearing[], isHeld: RefObject<boolean>) {
  const [shown, setShown] = useState<Shown>({ unlisted: 0, dropped: 0 });

  useEffect(() => {
    let kept: ConsoleRow[] | undefined;
    let through = 0;
    let newest = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;

    async function pull(): Promise<void> {
      if (!kept || (newest > through && !isHeld.current)) {
        const batch = await invoke('console.read', filter, clearings, through);
        if (isStopped) return;
        through = batch.through;
        if (!kept || batch.lines.length > 0) {
          kept = appendFolded(kept ?? [], batch.lines);
          const listed = kept.reduce((sum, { repeats }) => sum + repeats, 0);
          const unlisted = Math.max(0, batch.kept - listed);
          // The rows may still hold lines that the host has let go.
          setShown({
            rows: kept,
            unlisted,
            dropped: Math.max(0, batch.kept + batch.dropped - listed - unlisted),
          });
        }
      }
      timer = newest > through ? setTimeout(() => attempt(pull()), PULL_MS) : undefined;
    }

    const stop = watch('console.newest', (seq) => {
      newest = seq;
      timer ??= setTimeout(() => attempt(pull()));
    });
    return () => {
      isStopped = true;
      stop();
      clearTimeout(timer);
    };
  }, [filter, clearings, isHeld]);

  return shown;
}
