import { test as base } from '@playwright/test';
import type { HostFile } from '../../services/base/host-file.ts';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, type TestAgent } from '../../services/testing/mcp-client.ts';
import { RESOLVER_RULES, serveSite, type Site } from '../apps/browser/serve.ts';
import { launchControlCenter } from '../support/control-center.ts';

export { expect } from '@playwright/test';

export const BACKENDS = ['headless', 'embedded'] as const;
export type BackendName = (typeof BACKENDS)[number];

export interface TestHost {
  home: string;
  address: HostFile;
  close(): Promise<void>;
}

const NETWORK_FLAGS = [RESOLVER_RULES, '--no-proxy-server'];

export async function launchCenter(config: object = {}) {
  const center = await launchControlCenter({ config, flags: NETWORK_FLAGS });
  // With no listener, Playwright dismisses the dialogs of every page in the app.
  center.app.context().on('dialog', () => undefined);
  return center;
}

export function launch(
  backend: BackendName,
  { browser, ...config }: Record<string, object> = {},
): Promise<TestHost> {
  if (backend === 'embedded') return launchCenter({ ...config, browser });
  return serve({ config: { ...config, browser: { ...browser, args: NETWORK_FLAGS } } });
}

export const button = (name: string) => ({ target: { role: 'button', name } });

/** The value of an expression in the agent's page. */
export const read = async (agent: TestAgent, expression: string) =>
  (await agent.call('evaluate', { expression })).result;

interface Shared {
  site: Site;
  /** One host of each kind for all the tests, started when it is first asked for. */
  hostOf: (backend: BackendName) => Promise<TestHost>;
}

interface Own {
  backend: BackendName;
  host: TestHost;
  agent: TestAgent;
  /** Shows a page of the site in the agent's tab. */
  open: (path: string) => Promise<any>;
}

export const test = base.extend<Own, Shared>({
  backend: ['headless', { option: true }],
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      await site.close();
    },
    { scope: 'worker' },
  ],
  hostOf: [
    async ({ site }, use) => {
      const hosts: Partial<Record<BackendName, Promise<TestHost>>> = {};
      const config = {
        allow: ['code'],
        deny: ['external'],
        allowedOrigins: [site.url('', 'allowed.outside.test')],
      };
      await use((backend) => (hosts[backend] ??= launch(backend, config)));
      for (const host of Object.values(hosts)) await (await host).close();
    },
    { scope: 'worker' },
  ],
  host: async ({ backend, hostOf }, use) => use(await hostOf(backend)),
  agent: async ({ host }, use) => {
    const agent = await connectHttp(host, { name: 'tester' });
    await use(agent);
    // One tab is kept, since a new one costs a process.
    const { pages } = await agent.call('list_pages');
    for (const { pageId } of pages.slice(1)) await agent.call('close_page', { pageId });
    await agent.close();
  },
  open: ({ agent, site }, use) =>
    use(async (path) => {
      const { pages } = await agent.call('list_pages');
      return agent.call(pages.length > 0 ? 'navigate_page' : 'open_page', {
        url: path.startsWith('/') ? site.url(path) : path,
      });
    }),
});

export function onBothBackends(define: (backend: BackendName) => void): void {
  for (const backend of BACKENDS) {
    test.describe(backend, () => {
      test.use({ backend });
      define(backend);
    });
  }
}
