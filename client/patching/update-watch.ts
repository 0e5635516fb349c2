import type { Client } from '../core/client.ts';
import { pause } from '../core/scheduling.ts';
import { findStores } from '../stores/registry.ts';
import { containers } from './containers.ts';
import { keepStores } from './keep-stores.ts';
import { keepValue } from './keep-values.ts';
import { holders, keepLocalState } from './local-state.ts';
import type { PageFailure, UnusedExports, UpdateReport } from './protocol.ts';
import { importModule, loadedScripts } from './scripts.ts';

/** Longer than the 16 ms for which Fast Refresh gathers updates. */
const RENDER_MS = 80;
const LIFETIME_MS = 60_000;

interface ViteClient {
  createHotContext(owner: string): {
    on(event: string, listener: (payload: { path: string; err: { message: string } }) => unknown): void;
  };
}

export interface UpdateWatch {
  /** Waits for an update that has not been reported yet, unless none begins within `waitMs`. */
  next(waitMs: number): Promise<UpdateReport>;
  stop(): void;
}

export function isBlank(): boolean {
  return !containers().some((element) => element.children.length > 0 || element.textContent);
}

/** Follows Vite's hot updates, and carries state over to the new code after each. */
export async function watchUpdates(client: Client, unusedExports: UnusedExports): Promise<UpdateWatch> {
  const viteClient = [...loadedScripts().keys()].find((url) => url.endsWith('/@vite/client')) ?? '';
  // Making the context again removes the listeners of the last one.
  const hot = (await importModule<ViteClient>(viteClient)).createHotContext('/@sightline/patching');
  const [first, wasBlank, before] = [loadedScripts(), isBlank(), holders()];
  const errors: PageFailure[] = [];
  const reset = new Set<string>();
  const declined: string[] = [];
  let scripts = first;
  let stores = findStores(client.adapters);
  let failure: string | undefined;
  let [begun, ended, reported, active] = [0, 0, 0, true];

  const stopListening = client.onConsole(({ type, message, stack }) => {
    if (type !== 'error' || errors.length > 20) return;
    if (/^\[(vite|hmr)\].*Failed to reload/.test(message)) failure ??= errors.at(-1)?.message ?? message;
    else errors.push({ message, stack });
  });
  const stopIgnoring = ignoreExports(unusedExports);
  const stop = (): void => {
    if (!active) return;
    active = false;
    stopIgnoring();
    stopListening();
    before.length = 0;
  };
  setTimeout(stop, LIFETIME_MS);

  hot.on('vite:beforeUpdate', () => {
    begun++;
    // This is the server's answer to them.
    declined.length = 0;
  });
  // The page is about to go, so there is nothing more to wait for.
  hot.on('vite:beforeFullReload', () => begun++);
  hot.on('vite:invalidate', ({ path }) => declined.push(path));
  hot.on('vite:error', ({ err }) => (failure = err.message));
  hot.on('vite:afterUpdate', async () => {
    if (!active) return;
    const previous = scripts;
    scripts = loadedScripts();
    for (const name of await keepExports(previous, scripts)) reset.add(name);
    await pause(RENDER_MS);
    const knownStores = stores;
    stores = findStores(client.adapters);
    for (const name of keepStores(knownStores, stores)) reset.add(name);
    for (const name of await keepLocalState(before).catch(() => ['components'])) reset.add(name);
    ended++;
  });

  return {
    stop,
    async next(waitMs) {
      const deadline = performance.now() + waitMs;
      while (active && (ended < begun || (ended === reported && performance.now() < deadline)))
        await pause(15);
      reported = ended;
      return {
        reran: [...loadedScripts()].flatMap(([key, url]) =>
          first.get(key) === url ? [] : new URL(url).pathname,
        ),
        declined: declined.splice(0),
        failure,
        errors,
        reset: [...reset],
        blank: !wasBlank && isBlank(),
      };
    },
  };
}

/** Fast Refresh declines a module that exports more than components, even if nothing imports the rest. */
function ignoreExports(unused: UnusedExports): () => void {
  const page = globalThis as { __getReactRefreshIgnoredExports?: (module: { id: string }) => string[] };
  const own = page.__getReactRefreshIgnoredExports;
  page.__getReactRefreshIgnoredExports = (module) => [
    ...(own?.(module) ?? []),
    ...(unused.find(({ path }) => module.id.endsWith(path))?.names ?? []),
  ];
  return () => (page.__getReactRefreshIgnoredExports = own);
}

/** A module that runs again makes its stores anew. Gives the names of those whose state could not follow. */
async function keepExports(previous: Map<string, string>, current: Map<string, string>): Promise<string[]> {
  const lost: string[] = [];
  for (const [key, url] of current) {
    const oldUrl = previous.get(key);
    if (!oldUrl || oldUrl === url) continue;
    try {
      const [old, exports] = await Promise.all([importModule(oldUrl), importModule(url)]);
      lost.push(...Object.keys(exports).filter((name) => !keepValue(old[name], exports[name])));
    } catch {
      // One of the two runs failed, which Vite reports.
    }
  }
  return lost;
}
