import { SCRIPT, scriptUrls } from '../sources/scripts.ts';

/** The newest run of each script, by its URL without the time stamp that a hot update adds. */
export function loadedScripts(): Map<string, string> {
  const urls = scriptUrls().filter((url) => SCRIPT.test(url));
  return new Map(urls.reverse().map((url) => [url.replace(/\bt=\d+&?/, '').replace(/[?&]$/, ''), url]));
}

export function importModule<Exports = Record<string, unknown>>(url: string): Promise<Exports> {
  return import(/* @vite-ignore */ url) as Promise<Exports>;
}
