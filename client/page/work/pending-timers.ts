// The link between the page's timers and the clock that `manage_clock` loads. The page may have set
// its timers long before that, so they are listed from the start.
import { letRender } from '../../core/scheduling.ts';
import { currentWork } from './work.ts';

export interface PendingTimer {
  fire(): void;
  delayMs: number;
  repeats: boolean;
  /** By the real `performance.now()`. */
  setAt: number;
}

export interface TimerClock {
  readonly mode: 'running' | 'paused' | 'running ahead';
  /** Takes a timer over from the browser. */
  adopt(id: number, timer: PendingTimer): void;
  cancel(id: number): void;
  /** Turns a time by the real `performance.now()` into the page's. */
  toPageTime(realTime: number): number;
}

// These are captured before they are wrapped.
const { setTimeout, clearTimeout }: Pick<Window, 'setTimeout' | 'clearTimeout'> = globalThis;

export type TimerLink = typeof timerLink;

export const timerLink = {
  pending: new Map<number, PendingTimer>(),
  clock: undefined as TimerClock | undefined,
  setRealTimeout: (callback: () => void, ms: number): number => setTimeout(callback, ms),
  clearRealTimeout: (id: number | undefined): void => clearTimeout(id),
  /** Lets the page render, and waits up to `ms` for the requests that the last timer started. */
  async awaitWork(ms: number): Promise<void> {
    await currentWork()?.settle(ms);
    await letRender();
  },
};
