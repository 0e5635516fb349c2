import { pause } from '../../../core/scheduling.ts';
import { allLoads } from '../../../sources/scripts.ts';
import type { DevServerClient } from '../dev-server.ts';
import { findViteScript, hotContext, listenToVite } from '../vite-client.ts';

const POLL_MS = 25;
const MAX_POLLS = 120;

/** Angular replaces a template or a component's styles in place, and reloads the page for any other change. */
export const angular: DevServerClient = {
  bundler: 'Angular',
  findAddress: (scripts) =>
    scripts.some((url) => url.includes('/.angular/cache/')) ? findViteScript(scripts) : undefined,

  async listen(script, name, listeners) {
    await listenToVite(script, name, listeners);
    const hot = await hotContext(script, `${name}/angular`);
    let latest: number | undefined;
    hot.on('angular:component-update', async ({ timestamp }) => {
      const isFollowed = latest !== undefined;
      latest = timestamp;
      if (isFollowed) return;
      listeners.begin?.([]);
      listeners.replaceCode?.();
      // A component that the page has not loaded asks for nothing, so the wait is bounded.
      const hasLoaded = (): boolean => allLoads().some(({ url }) => url.endsWith(`&t=${latest}`));
      for (let polls = 0; polls < MAX_POLLS && !hasLoaded(); polls++) await pause(POLL_MS);
      latest = undefined;
      await listeners.end?.();
    });
  },
};
