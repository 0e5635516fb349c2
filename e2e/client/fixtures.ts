/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its first parameter. */
import { readFileSync } from 'node:fs';
import { test as base, type Page } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, type TestAgent } from '../../services/testing/mcp-client.ts';
import { launchChromium } from '../support/control-center.ts';
import { type AppOptions, serveApp, type ServedApp } from '../support/vite-app.ts';

export { expect } from '@playwright/test';

type Host = Awaited<ReturnType<typeof serve>>;

interface OpenOptions extends Omit<AppOptions, 'bridgeUrl'> {
  path?: string;
  /** Runs in the page before anything else. */
  before?: string;
}

interface Shared {
  host: Host;
  agent: TestAgent;
  /** Serves an app once for all the tests of a worker. */
  urlOf(name: string, options?: AppOptions): Promise<string>;
}

export type App = ReturnType<typeof appOn>;

export const test = base.extend<
  {
    open(name: string, options?: OpenOptions): Promise<App & { page: Page }>;
    inject(name: string, options?: AppOptions): Promise<App & { browse: TestAgent['call'] }>;
  },
  Shared
>({
  browser: [
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  host: [
    async ({}, use) => {
      const host = await serve({ flags: ['--allow', 'code', '--allow-hot-patching'] });
      await use(host);
      await host.close();
    },
    { scope: 'worker' },
  ],
  agent: [
    async ({ host }, use) => {
      const agent = await connectHttp(host);
      await use(agent);
      await agent.close();
    },
    { scope: 'worker' },
  ],
  urlOf: [
    async ({}, use) => {
      const served = new Map<string, ServedApp>();
      await use(async (name, options = {}) => {
        const key = JSON.stringify([name, options]);
        if (!served.has(key)) served.set(key, await serveApp(name, options));
        return served.get(key).url;
      });
      for (const app of served.values()) await app.close();
    },
    { scope: 'worker' },
  ],

  /** Opens an app that knows nothing of the client, in the host's own browser. */
  async inject({ agent, urlOf }, use) {
    const pageIds: string[] = [];
    await use(async (name, options) => {
      const { pageId, sessionId } = await agent.call('open_page', { url: await urlOf(name, options) });
      pageIds.push(pageId);
      return { ...appOn(agent, sessionId), browse: (tool, args) => agent.call(tool, { pageId, ...args }) };
    });
    for (const pageId of pageIds) await agent.call('close_page', { pageId });
  },

  /** Opens an app that imports the client, in a browser that the host knows nothing of. */
  async open({ page, host, agent, urlOf }, use) {
    await use(async (name, { path = '', before, ...options } = {}) => {
      if (before) await page.addInitScript(before);
      const known = await sessionIds(agent);
      await page.goto((await urlOf(name, { ...options, bridgeUrl: host.address.bridgeUrl })) + path);
      let sessionId: string | undefined;
      await base.expect
        .poll(async () => (sessionId = (await sessionIds(agent)).find((id) => !known.includes(id))))
        .toBeDefined();
      await page.locator('body :visible').first().waitFor();
      return { page, ...appOn(agent, sessionId) };
    });
  },
});

export async function sessionIds(agent: TestAgent): Promise<string[]> {
  return (await agent.call('get_worker_topology')).map(({ sessionId }: any) => sessionId);
}

/** Short forms of the tools, aimed at one app. */
export function appOn(agent: TestAgent, sessionId: string) {
  const call = (tool: string, args = {}) => agent.call(tool, { sessionId, ...args });
  const find = async (className: string) =>
    (await call('query_component', { selector: { className } })).components[0];
  const idOf = async (className: string): Promise<string> => (await find(className)).id;
  return {
    sessionId,
    call,
    fail: (tool: string, args = {}) => agent.fail(tool, { sessionId, ...args }),
    find,
    idOf,
    get: async (className: string, ...properties: string[]) =>
      (await call('get_instance_properties', { id: await idOf(className), properties })).properties,
    set: async (className: string, properties: object) =>
      call('set_instance_properties', { id: await idOf(className), properties }),
    store: async (providerId: string, path?: string) =>
      (await call('inspect_state_provider', { providerId, path })).data,
    modify: (providerId: string, data: object) => call('modify_state_provider', { providerId, data }),
    click: (targetId: string, detail?: 'full') =>
      call('simulate_event', { events: [{ targetId, type: 'click' }], detail }),
  };
}

/** Such as `src/Cart.jsx:9`, for the first line of an app's file that holds the text. */
export function placeOf(app: string, file: string, text: string): string {
  const lines = readFileSync(new URL(`../apps/${app}/${file}`, import.meta.url), 'utf8').split('\n');
  return `${file}:${lines.findIndex((line) => line.includes(text)) + 1}`;
}

/** A tree as `App(Cart(Badge) Row×197)`. */
export function outline({ className, items, more }: any): string {
  return className + (more ? `×${more}` : '') + (items ? `(${items.map(outline).join(' ')})` : '');
}
