import { allLoads, type Load, SCRIPT, scriptUrls } from '../sources/scripts.ts';

/** The newest run of each script, by its URL without the time stamp that a hot update adds. */
export function loadedScripts(): Map<string, string> {
  const urls = scriptUrls().filter((url) => SCRIPT.test(url));
  return new Map(urls.reverse().map((url) => [unstamped(url), url]));
}

/** The newest load of each script and style sheet, by the same key. */
export function newestLoads(): Map<string, Load> {
  return new Map(
    allLoads()
      .toSorted((a, b) => a.at - b.at)
      .map((load) => [unstamped(load.url), load]),
  );
}

function unstamped(url: string): string {
  return url.replace(/\bt=\d+&?/, '').replace(/[?&]$/, '');
}

export function importModule<Exports = Record<string, unknown>>(url: string): Promise<Exports> {
  return import(/* @vite-ignore */ url) as Promise<Exports>;
}
