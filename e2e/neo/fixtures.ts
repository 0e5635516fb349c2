import { expect, test } from '@playwright/test';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveNeoApp } from '../apps/neo/serve.ts';
import { launchChromium } from '../support/control-center.ts';

export { expect, test };

type Options = Parameters<typeof serveNeoApp>[0] & { host?: object; shared?: boolean; ready?: string };

export type World = Awaited<ReturnType<typeof openWorld>>;

/** A host, a Neo.mjs app in Chromium, and an agent. */
async function openWorld(options: Options = {}) {
  const { neo, config, shared, ready = 'Person 20' } = options;
  const host = await startAttendedHost({ allow: ['code', 'destroy'], ...options.host });
  const app = await serveNeoApp({ neo, config: { neuralLinkUrl: host.address.bridgeUrl, ...config } });
  const browser = await launchChromium();
  const page = await (await browser.newContext()).newPage();
  await page.goto(shared ? app.sharedUrl : app.url);
  await page.getByText(ready, { exact: true }).waitFor({ state: 'attached', timeout: 60_000 });
  await expect.poll(() => host.bridge.sessions.list()[0]?.windows.size).toBe(1);
  const agent = await connectHttp(host, { name: 'ada' });
  return {
    ...agent,
    host,
    app,
    page,
    async read(id: string, path: string) {
      return (await agent.call('get_instance_properties', { id, properties: [path] })).properties[path];
    },
    set: (id: string, properties: object) => agent.call('set_instance_properties', { id, properties }),
    async close() {
      await agent.close();
      await browser.close();
      await Promise.all([app.close(), host.close()]);
    },
  };
}

/** One world for the tests of a file or group, since an unbundled app takes seconds to load. */
export function shareWorld(options?: Options): World {
  const world = {} as World;
  test.beforeAll(async () => {
    Object.assign(world, await openWorld(options));
  });
  test.afterAll(() => world.close?.());
  return world;
}
