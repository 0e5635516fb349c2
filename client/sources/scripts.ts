import { evaluatedModulesIn } from './evaluated-modules.ts';

const MAX_CACHED_CHARACTERS = 30_000_000;
const MAX_URLS = 20_000;
const FETCH_TIMEOUT_MS = 5000;
/** Marks the client's own requests, so that the host's browser does not list them as the app's. */
export const OWN_ACCEPT = '*/*;for=sightline';
export const STYLE_SHEET = /\.(p?css|s[ac]ss|less|styl)(\?|$)/;
export const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)(\?|$)|\/@vite\/client/;

// Taken early, so that the client's own requests pass by the app's mocks and are never counted as its work.
const nativeFetch = globalThis.fetch.bind(globalThis);
export const { timeOrigin } = performance;
const loaded = new Set<string>();
const loads: Load[] = [];
const texts = new Map<string, Promise<string | undefined>>();
const evaluated = new WeakMap<object, Map<string, string>>();
let cachedCharacters = 0;

/** One request of the page for a script or a style sheet. */
export interface Load {
  url: string;
  /** When the request began, in milliseconds since 1970. */
  at: number;
  failed?: true;
}

export const scriptListeners = new Set<(url: string) => void>();

const observer = new PerformanceObserver((list) => note(list.getEntries()));

function note(entries: PerformanceEntry[]): void {
  for (const { name, initiatorType, startTime, responseStatus } of entries as PerformanceResourceTiming[]) {
    if (/^(fetch|xmlhttprequest)$/.test(initiatorType)) continue;
    const isScript = initiatorType === 'script' || SCRIPT.test(name);
    if (isScript && !loaded.has(name) && loaded.size < MAX_URLS) {
      loaded.add(name);
      for (const listener of scriptListeners) listener(name);
    }
    if ((isScript || STYLE_SHEET.test(name)) && loads.length < MAX_URLS)
      loads.push({ url: name, at: timeOrigin + startTime, ...(responseStatus >= 400 && { failed: true }) });
  }
}

/** In the order in which they ended. */
export function allLoads(): readonly Load[] {
  note(observer.takeRecords());
  return loads;
}

/** The browser's own list stops at 250 resources, which a dev server's modules soon pass. */
export function trackScripts(): void {
  observer.observe({ type: 'resource', buffered: true });
}

/** Newest first, since a hot update loads a module again under a new URL. */
export function scriptUrls(): string[] {
  note(observer.takeRecords());
  return [...loaded].reverse();
}

/** Frameworks record absolute paths. The dev server's URL for the same file says where the project starts. */
export function projectPath(file: string): string {
  const paths = scriptUrls().map((url) => decodeURI(new URL(url).pathname));
  const [longest] = paths.filter((path) => file.endsWith(path)).sort((a, b) => b.length - a.length);
  return longest?.slice(1) ?? file;
}

/** Undefined where the page may not fetch it. */
export function scriptText(url: string): Promise<string | undefined> {
  if (url.startsWith('webpack-internal:')) return evaluatedText(url);
  if (cachedCharacters > MAX_CACHED_CHARACTERS) {
    texts.clear();
    cachedCharacters = 0;
  }
  const text = texts.get(url) ?? download(url);
  texts.set(url, text);
  return text;
}

/** The modules that a script evaluates, by their addresses. */
export async function modulesOf(url: string): Promise<Map<string, string>> {
  const text = scriptText(url);
  const modules = evaluated.get(text) ?? evaluatedModulesIn((await text) ?? '');
  evaluated.set(text, modules);
  return modules;
}

async function evaluatedText(url: string): Promise<string | undefined> {
  for (const chunk of scriptUrls()) {
    const code = (await modulesOf(chunk)).get(url);
    if (code !== undefined) return code;
  }
  return undefined;
}

async function download(url: string): Promise<string | undefined> {
  if (!/^(https?|blob):/.test(url)) return undefined;
  try {
    const response = await nativeFetch(url, {
      headers: { accept: OWN_ACCEPT },
      signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
    });
    const text = response.ok ? await response.text() : undefined;
    cachedCharacters += text?.length ?? 0;
    return text;
  } catch {
    return undefined;
  }
}
