import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, type TestAgent } from '../../services/testing/mcp-client.ts';
import { button, read } from '../browser/fixtures.ts';
import { appOn, placeOf } from '../client/fixtures.ts';

export const READY = 'body[data-ready]';

export type Shop = ReturnType<typeof useShop>;

/** Serves a stack's shop for the tests of one group, and opens it afresh for each, with its files as they were. */
export function useShop(stack) {
  const originals = new Map<string, string>();
  const textOf = (selector: string) => read(shop.agent, `document.querySelector('${selector}')?.textContent`);
  const shop = {
    host: undefined as any,
    server: undefined as any,
    agent: undefined as unknown as TestAgent,
    /** The tools, aimed at whatever session the tab has now. */
    app: undefined as unknown as ReturnType<typeof appOn>,
    at: (file: string, text: string) => placeOf(`stacks/${stack.folder}`, file, text),
    press: (name: string, more = {}) => shop.agent.call('click', { ...button(name), ...more }),
    count: async () => parseInt(await textOf('#count')),
    total: () => textOf('#total'),
    ready: () => shop.agent.call('wait_for', { target: { css: READY }, timeoutMs: 30_000 }),
    onDisk: (file: string) => readFileSync(join(shop.server.root, file), 'utf8'),
    edit(file: string, change: (original: string) => string) {
      if (!originals.has(file)) originals.set(file, shop.onDisk(file));
      writeFileSync(join(shop.server.root, file), change(originals.get(file)));
    },
  };

  test.beforeAll(async () => {
    test.setTimeout(240_000);
    shop.host = await serve({ config: { allow: ['code'], allowHotPatching: true } });
    shop.server = await stack.serve(shop.host.home);
    shop.agent = await connectHttp(shop.host, { project: shop.server.root });
    shop.app = appOn(shop.agent, undefined);
    // A route is compiled at its first request, which can take longer than an action waits.
    for (const path of stack.hasServer ? ['api/total', 'about', ''] : [])
      await (await fetch(shop.server.url + path)).text();
  });
  test.beforeEach(async () => {
    test.setTimeout(180_000);
    await shop.agent.call('open_page', { url: shop.server.url });
    await shop.ready();
  });
  test.afterEach(async () => {
    const files = [...originals.keys()];
    for (const file of files) shop.edit(file, (original) => original);
    originals.clear();
    if (files.length > 0) expect(await shop.agent.call('check_app', { files })).toMatchObject({ errors: [] });
    await shop.agent.call('close_page');
  });
  test.afterAll(async () => {
    await shop.agent.close();
    await Promise.all([shop.server.close(), shop.host.close()]);
  });
  return shop;
}
