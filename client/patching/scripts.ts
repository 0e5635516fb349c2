const MAX_SCRIPTS = 20_000;
const SCRIPT = /\.([cm]?[jt]sx?|vue)(\?|$)|\/@vite\/client/;

/** By path and query, without Vite's time stamp. */
const loaded = new Map<string, string>();
let observer: PerformanceObserver | undefined;

function note(entries: PerformanceEntry[]): void {
  for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
    const isScript = SCRIPT.test(name) && initiatorType !== 'fetch' && initiatorType !== 'xmlhttprequest';
    if (isScript && loaded.size < MAX_SCRIPTS)
      loaded.set(name.replace(/\bt=\d+&?/, '').replace(/[?&]$/, ''), name);
  }
}

/** The browser's own list stops at 250 entries, which an unbundled app soon passes. */
export function trackScripts(): void {
  observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'resource', buffered: true });
}

export function loadedScripts(): Map<string, string> {
  note(observer?.takeRecords() ?? []);
  return new Map(loaded);
}

export function importModule<Exports = Record<string, unknown>>(url: string): Promise<Exports> {
  return import(/* @vite-ignore */ url) as Promise<Exports>;
}
