import { type Client, options } from '../core/client.ts';
import type { UnusedExports } from '../core/hot-updates.ts';
import { pause, realNow } from '../core/scheduling.ts';
import { CodeMonitor } from './code-monitor.ts';
import { findDevServer } from './dev-servers/index.ts';
import { isBlank } from './frameworks.ts';
import type { PageFailure, PageScripts, UpdateReport } from './protocol.ts';
import { loadedScripts, newestLoads } from './scripts.ts';
import { type UpdateWatch, watchUpdates } from './update-watch.ts';

const MAX_LOAD_ERRORS = 20;
const FIRST_RENDER_MS = 3000;

export type PatchingMethods = ReturnType<typeof patchingMethods>;

/** The page's part in a patch. New code reaches it as any edit does, through the dev server's hot updates. */
export function installPatching(client: Client): void {
  client.define(patchingMethods(client));
}

function patchingMethods(client: Client) {
  let watch: UpdateWatch | undefined;
  const monitor = new CodeMonitor(client);
  const loadErrors: PageFailure[] = [];
  const stopNoting = client.onConsole(({ type, message, stack }) => {
    if (type === 'error' && loadErrors.push({ message, stack }) === MAX_LOAD_ERRORS) stopNoting();
  });

  return {
    list_scripts(): PageScripts {
      const entries = [...document.scripts].map(({ src }) => src).filter(Boolean);
      const scripts = [...loadedScripts().values(), ...entries];
      const links = document.querySelectorAll<HTMLLinkElement>('link[rel~=stylesheet][href]');
      const styleSheets = [...links].map(({ href }) => href);
      return {
        scripts,
        entries,
        styleSheets,
        hotPatching: options().hotPatching === true,
        bundler: findDevServer()?.server.bundler,
      };
    },
    get_code_state: ({ knownVersion }: { knownVersion?: number }) => monitor.state(knownVersion),
    async watch_updates({
      unusedExports = [],
      stopsItself,
    }: {
      unusedExports?: UnusedExports;
      stopsItself?: boolean;
    }) {
      watch?.stop();
      watch = await watchUpdates(client, unusedExports, stopsItself);
      return { wasBlank: isBlank(client) };
    },
    await_update: ({ waitMs }: { waitMs: number }) => watch?.next(waitMs),
    stop_watching_updates: () => watch?.stop(),
    /** In place of `await_update`, on the page that an update has reloaded. */
    async await_load({ wasBlank }: { wasBlank: boolean }): Promise<UpdateReport> {
      while (document.readyState !== 'complete') await pause(15);
      const deadline = realNow() + (wasBlank ? 0 : FIRST_RENDER_MS);
      while (isBlank(client) && realNow() < deadline) await pause(30);
      const reran = [...newestLoads().values()].map(({ url }) => new URL(url).pathname);
      return { reran, declined: [], errors: loadErrors, reset: [], blank: !wasBlank && isBlank(client) };
    },
    warn: ({ message }: { message: string }) => console.warn(message),
  };
}
