import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { TimelineRow } from '../../../electron/features/timeline.ts';
import type { TimelineFilter } from '../../../services/apps/timeline/entries.ts';
import type { TimelineCursor } from '../../../services/apps/timeline/timeline.ts';
import { invoke, watch } from '../../host.ts';
import { attempt } from '../../ui/toasts.ts';

const REFRESH_MS = 500;

/** How many rows to load ahead of the scroll position. */
const PREFETCH_ROWS = 100;

/** Past this, it takes a filter to reach older entries. */
const MAX_ROWS = 200_000;

export type KeyedRow = TimelineRow & { key: string };

/**
 * Page events have no id, so their key is their time plus their position among events of the same
 * time.
 */
function withKeys(rows: TimelineRow[], page: number): KeyedRow[] {
  let sameTime = 0;
  return rows.map((row, index) => {
    sameTime = rows[index - 1]?.at === row.at ? sameTime + 1 : 0;
    return { ...row, key: row.kind === 'call' ? row.id : `${page} ${row.at} ${sameTime}` };
  });
}

/** Reads a page at a time, newest first. While it is scrolled to the top, it keeps up with what happens. */
class Reader {
  rows?: KeyedRow[];
  readonly #filter: TimelineFilter;
  readonly #listeners = new Set<() => void>();
  #older?: TimelineCursor;
  #hidden = { above: 0, below: Infinity };
  #isStale = true;
  #isBusy = false;

  constructor(filter: TimelineFilter) {
    this.#filter = filter;
  }

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  readonly onScroll = (hidden: { above: number; below: number }): void => {
    this.#hidden = hidden;
    const isFull = (this.rows?.length ?? 0) >= MAX_ROWS;
    if (this.#older && hidden.below < PREFETCH_ROWS && !isFull) attempt(this.#read(this.#older));
  };

  follow(): () => void {
    const refresh = (): void => {
      if (this.#isStale && this.#hidden.above === 0) attempt(this.#read());
    };
    let isFirst = true;
    const stop = watch('timeline.changedAt', () => {
      this.#isStale ||= !isFirst;
      isFirst = false;
    });
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => {
      stop();
      clearInterval(timer);
    };
  }

  async #read(from?: TimelineCursor): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    if (!from) this.#isStale = false;
    try {
      const page = await invoke('timeline.page', this.#filter, from);
      const newer = from ? (this.rows ?? []) : [];
      this.rows = [...newer, ...withKeys(page.rows, newer.length)];
      this.#older = page.older;
    } finally {
      this.#isBusy = false;
    }
    for (const listener of this.#listeners) listener();
  }
}

export function useTimeline(filter: TimelineFilter) {
  const reader = useMemo(() => new Reader(filter), [filter]);
  useEffect(() => reader.follow(), [reader]);
  return { rows: useSyncExternalStore(reader.subscribe, () => reader.rows), onScroll: reader.onScroll };
}
