import type { Client } from '../core/client.ts';
import { PageError } from '../core/errors.ts';
import type { HotUpdateSupport, UnusedExports } from '../core/hot-updates.ts';
import { pause } from '../core/scheduling.ts';
import { findStores } from '../stores/registry.ts';
import { findDevServer } from './dev-servers/index.ts';
import { frameworksOf, isBlank } from './frameworks.ts';
import { keepStores } from './keep-stores.ts';
import { keepLocalState, localStatesIn } from './local-state.ts';
import type { PageFailure, UpdateProgress } from './protocol.ts';
import { importModule, loadedScripts, newestLoads } from './scripts.ts';

/** A framework may gather updates before it renders, as React does for 16 ms. */
export const RENDER_MS = 80;
const LIFETIME_MS = 60_000;
/** The updates of files that were written together follow one another within this time. */
const SEQUEL_MS = 2000;
const POLL_MS = 15;
const MAX_ERRORS = 20;

export interface UpdateWatch {
  /** Waits up to `waitMs` for the end of an update that has not been reported yet. */
  next(waitMs: number): Promise<UpdateProgress>;
  stop(): void;
}

/**
 * Follows the dev server's hot updates, and carries state over to the new code after each.
 * If the host will not stop it, it stops after the first updates, so that the developer's later edits are left alone.
 */
export async function watchUpdates(
  client: Client,
  unusedExports: UnusedExports,
  stopsItself = false,
): Promise<UpdateWatch> {
  const { server, address } = findDevServer() ?? {};
  if (!server || !address)
    throw new PageError('UNSUPPORTED', 'The page has no dev server.', 'Open the app on its dev server.');
  const frameworks = frameworksOf(client);
  const [first, wasBlank, before] = [newestLoads(), isBlank(client), localStatesIn(frameworks)];
  const errors: PageFailure[] = [];
  const reset = new Set<string>();
  const declined: string[] = [];
  let scripts = loadedScripts();
  let stores = findStores(client.adapters);
  let failure: string | undefined;
  let [begun, ended, reported, active] = [0, 0, 0, true];

  await server.listen(address, 'patching', {
    begin() {
      begun++;
      // This update is the server's answer to the modules that declined the last one.
      declined.length = 0;
    },
    // A reload never ends in this document, so the host waits until the page has gone.
    reload: () => void (begun += 1),
    decline: (path) => void declined.push(path),
    compileError: (message) => void (failure = message),
    async end(wasEmpty) {
      if (wasEmpty) begun--;
      if (!active || wasEmpty) return;
      const previous = scripts;
      scripts = loadedScripts();
      for (const name of await keepExports(frameworks, previous, scripts)) reset.add(name);
      await pause(RENDER_MS);
      const knownStores = stores;
      stores = findStores(client.adapters);
      for (const name of keepStores(knownStores, stores)) reset.add(name);
      for (const name of await keepLocalState(frameworks, before).catch(() => ['components']))
        reset.add(name);
      const count = ++ended;
      if (stopsItself) void pause(SEQUEL_MS).then(() => begun === count && stop());
    },
  });

  const cleanUps = [
    client.onConsole(({ type, message, stack }) => {
      if (type !== 'error' || errors.length > MAX_ERRORS) return;
      if (server.failedModuleIn?.(message)) failure ??= errors.at(-1)?.message ?? message;
      else errors.push({ message, stack });
    }),
    ...frameworks.flatMap((framework) => framework.prepare?.(unusedExports) ?? []),
  ];
  const stop = (): void => {
    active = false;
    for (const cleanUp of cleanUps.splice(0)) cleanUp();
    before.length = 0;
  };
  void pause(LIFETIME_MS).then(stop);

  return {
    stop,
    async next(waitMs) {
      const phase = (): UpdateProgress['phase'] =>
        !active ? 'ended' : ended < begun ? 'running' : ended === reported ? 'waiting' : 'ended';
      const time = { isUp: false };
      void pause(waitMs).then(() => (time.isUp = true));
      while (phase() !== 'ended' && !time.isUp) await pause(POLL_MS);
      const reached = phase();
      if (reached === 'ended') reported = ended;
      return {
        phase: reached,
        reran: [...newestLoads()].flatMap(([key, load]) =>
          first.get(key) === load ? [] : new URL(load.url).pathname,
        ),
        declined: reached === 'ended' ? declined.splice(0) : [],
        failure,
        errors,
        reset: [...reset],
        blank: !wasBlank && isBlank(client),
      };
    },
  };
}

/** A module that runs again makes its stores anew. Returns the names of the exports whose state was lost. */
async function keepExports(
  frameworks: HotUpdateSupport[],
  previous: Map<string, string>,
  current: Map<string, string>,
): Promise<string[]> {
  const isKept = (old: unknown, value: unknown): boolean =>
    old === value ||
    Object(old) !== old ||
    Object(value) !== value ||
    frameworks.every((framework) => framework.carryExport(old as object, value as object));
  const lost: string[] = [];
  for (const [key, url] of current) {
    const oldUrl = previous.get(key);
    if (!oldUrl || oldUrl === url) continue;
    try {
      const [old, exports] = await Promise.all([importModule(oldUrl), importModule(url)]);
      lost.push(...Object.keys(exports).filter((name) => !isKept(old[name], exports[name])));
    } catch {
      // One of the two runs failed, which the dev server reports.
    }
  }
  return lost;
}
