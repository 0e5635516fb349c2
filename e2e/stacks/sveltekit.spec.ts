import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { SERVERS } from '../../services/core/catalog/tool-sets.ts';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, type TestAgent, textOf } from '../../services/testing/mcp-client.ts';
import { serveVite } from '../apps/stacks/serve.ts';
import { button, launchCenter, read } from '../browser/fixtures.ts';
import { appOn, outline, placeOf, sessionIds } from '../client/fixtures.ts';
import { launchChromium } from '../support/control-center.ts';

const READY = 'body[data-ready]';
const SHOWN = `[...document.querySelectorAll('p')].map((line) => line.textContent).join(' | ')`;
const COUNTER = 'src/lib/Counter.svelte';
const IN_CENTS = { className: 'format', source: 'export function format(cents) { return cents + "c"; }' };
const BY_TEN = {
  className: 'Counter',
  methodName: 'increment',
  source: 'function increment() { count += 10; }',
};
const at = (file: string, text: string) => placeOf('stacks/sveltekit', file, text);

function useShop(options?: { withPlugin: boolean }) {
  const shop = {} as { host: any; server: Awaited<ReturnType<typeof serveVite>>; agent: TestAgent };
  test.beforeAll(async () => {
    shop.host = await serve({ config: { allow: ['code'], allowHotPatching: !options?.withPlugin } });
    shop.server = await serveVite(shop.host.home, 'sveltekit', options);
    shop.agent = await connectHttp(shop.host, { project: shop.server.root });
  });
  test.afterAll(async () => {
    await shop.agent.close();
    await Promise.all([shop.server.close(), shop.host.close()]);
  });
  return shop;
}

async function open(agent: TestAgent, url: string) {
  const { sessionId } = await agent.call('open_page', { url });
  await agent.call('wait_for', { target: { css: READY }, timeoutMs: 30_000 });
  return {
    ...appOn(agent, sessionId),
    press: (name, more = {}) => agent.call('click', { ...button(name), ...more }),
    shown: () => read(agent, SHOWN),
  };
}

test.describe("SvelteKit in Sightline's browser, with no change to the app", () => {
  const shop = useShop();
  let app: Awaited<ReturnType<typeof open>>;
  test.beforeEach(async () => void (app = await open(shop.agent, shop.server.url)));
  test.afterEach(() => shop.agent.call('close_page'));

  test("the tree has the app's components in their order, with props, state and places", async () => {
    expect(await shop.agent.call('get_worker_topology')).toMatchObject([{ framework: 'svelte' }]);
    expect(outline((await app.call('get_component_tree')).tree)).toBe(
      '+layout(+page(Product Product Counter Cart))',
    );
    const { props, state, computed, usedAt } = await app.find('Counter');
    expect({ props, state, computed, usedAt }).toEqual({
      props: {
        outer: 100,
        first: [
          { name: 'Tea', cents: 300 },
          { name: 'Coffee', cents: 450 },
        ],
      },
      state: { count: 0, settings: { step: 1 }, wishes: [{ title: 'Mug' }], history: [] },
      computed: { double: 0, unread: '[$derived, not run]' },
      usedAt: at('src/routes/+page.svelte', '<Counter'),
    });
    await app.press('Reverse');
    expect((await app.find('Product')).props).toEqual({ name: 'Coffee', cents: 450 });
    expect(await shop.agent.call('inspect_element', button('More'))).toMatchObject({
      source: at(COUNTER, '>More<'),
      listeners: [expect.stringContaining(at(COUNTER, 'function increment'))],
    });
  });

  test('state, stores and the route are written and undone', async () => {
    const before = await app.shown();
    await app.set('Counter', {
      'state.count': 7,
      'state.settings.step': 3,
      'state.history': [5],
      'state.wishes.0.title': 'Pot',
    });
    await app.modify('cart', { items: [{ cents: 1 }] });
    expect(await app.shown()).toContain('7 14 100 step 3 [5] | a Pot | $0.01');
    await app.set('Counter', { 'state.wishes': [] });
    // The list that comes back must hold the class's own instance, whose method the markup calls.
    for (let writes = 3; writes > 0; writes--) await app.call('undo');
    expect(await app.shown()).toBe(before);

    const id = await app.idOf('Counter');
    for (const [path, code] of [
      ['state.double', 'UNSUPPORTED'],
      ['props.outer', 'UNSUPPORTED'],
      ['state.history', 'UNSUPPORTED'],
      ['state.cuont', 'NOT_FOUND'],
    ])
      expect((await app.fail('set_instance_properties', { id, properties: { [path]: 1 } })).code).toBe(code);

    await app.call('set_route', { hash: '/about' });
    expect(await app.call('get_route_history')).toMatchObject({
      router: 'sveltekit',
      current: '/about',
      routes: ['/', '/about'],
    });
    expect((await app.call('get_component_tree')).tree.items).toMatchObject([{ text: 'About us' }]);
    await app.call('undo');
    expect(await app.shown()).toBe(before);
  });

  test("an action's reply has the state that changed, its trace, and the server's error", async () => {
    const line = Number(at(COUNTER, 'history.push').split(':')[1]);
    const { components, trace, probes } = await app.press('More', {
      trace: true,
      probes: [{ file: COUNTER, line, values: ['count', 'history', 'wishes.length'] }],
    });
    const changes = [
      { path: 'state.count', before: 0, after: 1 },
      { path: 'state.history.0', after: 1 },
    ];
    expect(components).toMatchObject([{ className: 'Counter', changes }]);
    expect(trace.writes).toMatchObject([
      { in: 'Counter', ...changes[0], at: at(COUNTER, 'count +=') },
      { in: 'Counter', ...changes[1], at: at(COUNTER, 'history.push') },
    ]);
    expect(probes[0].hits).toEqual([{ count: 1, history: [], 'wishes.length': 1 }]);
    expect(
      (await app.press('More', { probes: [{ file: COUNTER, line, values: ['history'] }] })).probes[0].hits,
    ).toEqual([{ history: [1] }]);
    expect((await app.press('Add Tea')).stores).toEqual([
      { id: 'cart', kind: 'svelte', changes: [{ path: 'items.0', after: { name: 'Tea', cents: 300 } }] },
    ]);
    expect((await app.press('Pay')).serverErrors).toEqual([
      { message: expect.stringContaining('TypeError'), at: at('src/lib/pricing.js', 'reduce') },
    ]);
  });

  test('a plain function is patched with state kept, and code that needs the compiler is edited on disk', async () => {
    await app.press('More');
    await app.press('Add Tea');
    const before = await app.shown();
    expect(await app.call('patch_code', IN_CENTS)).toMatchObject({ appliesTo: 'this tab', stateKept: true });
    expect(await app.shown()).toBe('Tea 300c | Coffee 450c | 1 2 100 step 1 [1] | a Mug | 300c');
    expect(await app.call('patch_code', BY_TEN)).toMatchObject({ appliesTo: 'the file on disk' });
    expect((await app.call('revert_patch')).reverted).toHaveLength(2);
    expect(await app.shown()).toBe(before);
  });

  test('the app behaves as its twin in a plain browser when everything is read after each step', async () => {
    const browser = await launchChromium();
    const twin = await browser.newPage();
    await twin.goto(shop.server.url);
    await twin.locator(READY).waitFor();
    const view = `({ shown: ${SHOWN}, calls: appCalls })`;
    const plainReads = SERVERS.filter(({ name }) => ['neural-link', 'browser'].includes(name))
      .flatMap(({ tools }) => tools)
      .filter(({ effect, input }) => effect === 'read' && !input.required?.length);
    for (const name of ['More', 'Add Tea', 'Reverse', 'Leap', 'More', 'Forget']) {
      await twin.getByRole('button', { name }).click();
      await app.press(name, { trace: name === 'More', detail: 'full' });
      // Some of these tools are for Neo.mjs only. Their refusal must change nothing either.
      for (const tool of plainReads) await shop.agent.raw(tool.name);
      for (const { id, className } of (
        await app.call('query_component', { selector: {}, wrappers: true, maxTokens: 20_000 })
      ).components) {
        await app.call('get_instance_properties', {
          id,
          properties: ['props', 'state', 'computed', 'state.wishes.0.loud'],
        });
        await app.call('get_dom_event_listeners', { componentId: id });
        if (className === 'Counter') await app.call('inspect_class', { className });
      }
      await app.store('cart');
      expect(await read(shop.agent, view), name).toEqual(await twin.evaluate(view));
    }
    expect(await twin.evaluate('appCalls')).toEqual(['derived']);
    await browser.close();
  });

  test("the window's embedded browser sees the state too", async () => {
    const center = await launchCenter();
    const agent = await connectHttp(center);
    const embedded = await open(agent, shop.server.url);
    await embedded.press('More');
    expect(await embedded.get('Counter', 'state.count')).toEqual({ 'state.count': 1 });
    await agent.close();
    await center.close();
  });
});

test.describe("SvelteKit with the plugin, in the developer's own browser", () => {
  const shop = useShop({ withPlugin: true });

  test('components and runes modules are patched and edited with state kept', async () => {
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(shop.server.url);
    await page.locator(READY).waitFor();
    await expect.poll(() => sessionIds(shop.agent)).toHaveLength(1);
    const app = appOn(shop.agent, (await sessionIds(shop.agent))[0]);
    const press = (name: string) => page.getByRole('button', { name }).click();
    await press('More');
    await press('Add Tea');

    const twice = { file: 'cart.svelte.js', oldText: 'push(product)', newText: 'push(product, product)' };
    for (const patch of [IN_CENTS, BY_TEN, twice, { file: COUNTER, oldText: 'step {', newText: 'by {' }])
      expect(await app.call('patch_code', patch)).toMatchObject({ stateKept: true });
    expect(
      (await app.fail('patch_code', { file: COUNTER, oldText: '>More<', newText: '>{#if<' })).error,
    ).toContain('taken back');
    await press('More');
    await press('Add Tea');
    expect(await page.evaluate(SHOWN)).toBe('Tea 300c | Coffee 450c | 11 22 100 by 1 [1] | a Mug | 900c');
    await app.call('revert_patch');
    expect(await page.evaluate(SHOWN)).toBe(
      'Tea $3.00 | Coffee $4.50 | 11 22 100 step 1 [1] | a Mug | $9.00',
    );

    const path = join(shop.server.root, 'src/lib/Cart.svelte');
    writeFileSync(path, readFileSync(path, 'utf8').replace('>Pay<', '>Order<'));
    const checked = await shop.agent.raw('check_app', { files: [path] });
    expect(JSON.parse(textOf(checked))).toMatchObject({
      status: 'ok',
      updated: ['src/lib/Cart.svelte'],
      reloaded: false,
    });
    await browser.close();
  });
});
