import type { Agent } from '../core/agents/agent.ts';
import { unlessGone } from '../servers/browser/page/frames.ts';
import type { Page } from '../servers/browser/page/page.ts';
import type { Pages } from '../servers/browser/pages.ts';
import { Targets } from '../servers/browser/targets.ts';
import type { Patches } from '../servers/neural-link/patching/patches.ts';
import { comparablePatches, serveSide } from '../servers/neural-link/patching/sides.ts';
import type { ReplayBrowser, Screen } from '../servers/test-export/replay-browser.ts';

/** No agent's name has a line break, so this partition is no agent's own. */
const partitionOf = ({ name }: Agent): string => `${name}\nreplay`;

/** Joins the browser and the patches for exported tests, since one server may not import another. */
export function replayBrowser(pages: Pages, patches: Patches): ReplayBrowser {
  function screenOf(page: Page): Screen {
    return {
      url: () => page.url,
      async inFrames(source) {
        const request = { expression: `document.body && (${source})(document.body)`, returnByValue: true };
        const results = await Promise.all(
          page.frames.list().map((frame) => frame.evaluate(request).catch(unlessGone)),
        );
        return results.map((result): unknown => result?.value);
      },
      async onElement(ref, source) {
        const expression = `(${source})(__sightlineDriver.elementOf(${JSON.stringify(ref)}))`;
        const frame = new Targets(page, pages.refs).frameOf(ref);
        return (await frame.evaluate({ expression, returnByValue: true })).value as unknown;
      },
    };
  }

  /** The origins in which each partition may have stored something. */
  const visited = new Map<string, Set<string>>();

  async function clear({ cdp }: Page, origins: Set<string>): Promise<void> {
    await cdp.send('Network.clearBrowserCookies');
    for (const origin of origins)
      await cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    origins.clear();
  }

  return {
    screenOf(agent, pageId) {
      const page = pages.peek(agent, pageId);
      return page && !page.health.obstacle() ? screenOf(page) : undefined;
    },

    patchesOf: (places) => comparablePatches(patches, places).flatMap(({ labels }) => labels),

    async open(call, places, { isPatched, sharing }) {
      const partition = partitionOf(call.agent);
      const page = await pages.open(call.agent, partition);
      const close = async (): Promise<void> => {
        const isOfReplay = (other: Page | undefined): boolean =>
          other !== undefined && (other === page || isOfReplay(other.opener));
        await Promise.all(
          pages
            .list()
            .filter(isOfReplay)
            .map((each) => pages.close(each)),
        );
      };
      const origins = visited.get(partition) ?? new Set();
      visited.set(partition, origins);
      try {
        call.claim(page);
        if (!sharing) await clear(page, origins);
        await serveSide(patches, places, page, isPatched, call.project);
      } catch (error) {
        await close();
        throw error;
      }
      const uncaught: string[] = [];
      page.frames.on('added', ({ origin }) => origin.startsWith('http') && origins.add(origin));
      page.on('error_line', ({ message }) => message.startsWith('Uncaught') && uncaught.push(message));
      return { pageId: page.id, uncaught, close };
    },
  };
}
