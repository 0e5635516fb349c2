import type { Router } from '../../core/adapter.ts';
import { currentRoute } from '../../core/address.ts';
import { importModule } from '../../patching/scripts.ts';
import { scriptUrls } from '../../sources/scripts.ts';

let routes: string[] = [];

/** Importing a module that the page has loaded gives the app's own copy, and runs nothing. */
function loaded(ending: string): string | undefined {
  return scriptUrls().find((url) => new URL(url).pathname.endsWith(ending));
}

export async function learnRoutes(): Promise<void> {
  const app = loaded('/generated/client/app.js') ?? loaded('/generated/dev/client/app.js');
  if (app) routes = Object.keys((await importModule<{ dictionary?: object }>(app)).dictionary ?? {});
}

export function findRouter(): Router | undefined {
  const client = loaded('/@sveltejs/kit/src/runtime/client/client.js');
  if (!client) return undefined;
  return {
    kind: 'sveltekit',
    routes: () => routes,
    current: currentRoute,
    navigate: async (to) => (await importModule<{ goto(to: string): Promise<void> }>(client)).goto(to),
  };
}
