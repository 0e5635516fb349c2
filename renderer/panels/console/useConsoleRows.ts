import { type RefObject, useEffect, useState } from 'react';
import type { ConsoleFilter } from '../../../electron/features/console.ts';
import { invoke, watch } from '../../host.ts';
import { attempt } from '../../ui/toasts.ts';
import { appendFolded, type ConsoleRow } from './fold.ts';

/** Ten redraws a second read as live, and leave the window time for everything else. */
const PULL_MS = 100;

/** The lines after `clearedAt` that pass the filter, kept up to date except while `isHeld`. */
export function useConsoleRows(filter: ConsoleFilter, clearedAt: number, isHeld: RefObject<boolean>) {
  const [rows, setRows] = useState<ConsoleRow[]>();

  useEffect(() => {
    let kept: ConsoleRow[] | undefined;
    let through = clearedAt;
    let newest = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;

    async function pull(): Promise<void> {
      if (!kept || (newest > through && !isHeld.current)) {
        const batch = await invoke('console.read', filter, through);
        if (isStopped) return;
        through = batch.through;
        if (!kept || batch.lines.length > 0) setRows((kept = appendFolded(kept ?? [], batch.lines)));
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
  }, [filter, clearedAt, isHeld]);

  return rows;
}
