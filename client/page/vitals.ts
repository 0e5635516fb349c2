export interface Vitals {
  vitals: Record<string, number>;
  /** The duration of each long task, in milliseconds. */
  longTasks: number[];
}

type Shift = PerformanceEntry & { value: number; hadRecentInput: boolean };

/** Web Vitals of this document, and its long tasks since a time. Figures that do not apply are left out. */
export function readVitals(since: number): Vitals {
  const entries = <Entry extends PerformanceEntry>(type: string): Entry[] => {
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type, buffered: true });
    const found = observer.takeRecords() as Entry[];
    observer.disconnect();
    return found;
  };
  const interactions = [
    ...entries('first-input'),
    ...entries<PerformanceEventTiming>('event').filter((entry) => entry.interactionId),
  ];
  const times = {
    ttfbMs: entries<PerformanceNavigationTiming>('navigation')[0]?.responseStart,
    fcpMs: entries('paint').find(({ name }) => name === 'first-contentful-paint')?.startTime,
    lcpMs: entries('largest-contentful-paint').at(-1)?.startTime,
    inpMs: interactions.length > 0 ? Math.max(...interactions.map(({ duration }) => duration)) : undefined,
  };
  const known = Object.entries(times).flatMap(([name, ms]) =>
    ms === undefined ? [] : [[name, Math.round(ms)] as const],
  );
  return {
    vitals: { ...Object.fromEntries(known), cls: worstShiftWindow(entries<Shift>('layout-shift')) },
    longTasks: entries('longtask').flatMap(({ startTime, duration }) =>
      performance.timeOrigin + startTime + duration >= since ? duration : [],
    ),
  };
}

/**
 * Computes Cumulative Layout Shift. A window ends after one second without shifts, or after five in
 * total.
 */
function worstShiftWindow(shifts: Shift[]): number {
  let [worst, sum, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value } of shifts.filter(({ hadRecentInput }) => !hadRecentInput)) {
    if (startTime - last > 1000 || startTime - first > 5000) [sum, first] = [0, startTime];
    last = startTime;
    sum += value;
    worst = Math.max(worst, sum);
  }
  return Math.round(worst * 1000) / 1000;
}
