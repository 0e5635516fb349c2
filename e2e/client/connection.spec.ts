import { readFileSync } from 'node:fs';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { appOn, expect, sessionIds, test } from './fixtures.ts';

test('leaves the app alone with no host, and registers with each host that comes', async ({
  page,
  urlOf,
}) => {
  const first = await serve();
  const { bridgeUrl } = first.address;
  await first.close();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(await urlOf('vue', { bridgeUrl }));
  await page.click('#add');

  for (let round = 0; round < 2; round++) {
    const host = await serve({ flags: ['--bridge-port', new URL(bridgeUrl).port] });
    const agent = await connectHttp(host);
    await expect
      .poll(() => agent.call('get_worker_topology'))
      .toMatchObject([{ framework: 'vue', appName: 'Vue shop' }]);
    expect(await appOn(agent, (await sessionIds(agent))[0]).get('Cart', 'state.count')).toEqual({
      'state.count': 2,
    });
    await agent.close();
    await host.close();
  }
  expect(errors).toEqual([]);
});

test('works under a strict CSP, and an imported client does not double the injected one', async ({
  inject,
  host,
  agent,
}) => {
  const headers = { 'content-security-policy': "default-src 'none'; script-src 'self'" };
  const app = await inject('react', {
    production: true,
    bridgeUrl: host.address.bridgeUrl,
    config: { preview: { headers } },
  });
  const [cart] = (await app.call('query_component', { selector: { text: 'Add one' } })).components;
  await app.call('set_instance_properties', { id: cart.id, properties: { 'state.0': 4 } });
  expect(await app.call('highlight_component', { componentId: cart.id })).toEqual({ success: true });
  expect(JSON.stringify((await app.browse('click', { target: { css: '#add' } })).dom)).toContain('5 for 25');
  expect(await sessionIds(agent)).toEqual([app.sessionId]);
});

test("keeps another tool's React hook and Redux enhancer working", async ({ open }) => {
  const before = `
    globalThis.seen = { commits: 0, stores: 0 };
    globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      renderers: new Map(), supportsFiber: true, onCommitFiberUnmount() {}, onScheduleFiberRoot() {},
      inject(renderer) { return this.renderers.set(7, renderer) && 7; },
      onCommitFiberRoot(id) { seen.commits += id === 7; },
    };
    globalThis.__REDUX_DEVTOOLS_EXTENSION_COMPOSE__ = () => (enhancer) => (create) => (seen.stores++, enhancer(create));`;
  const app = await open('react', { before });
  await app.set('Badge', { 'props.count': 9 });
  await app.modify('redux', { 'orders.placed': 3 });
  expect(await app.page.textContent('#stores')).toContain('placed 3');
  expect(await app.page.evaluate('[seen.commits > 2, seen.stores]')).toEqual([true, 1]);
});

test('works beside the real React DevTools when that loads second', async ({ inject }) => {
  const backend = new URL(
    '../apps/libraries/node_modules/react-devtools-core/dist/backend.js',
    import.meta.url,
  );
  const start = `ReactDevToolsBackend.initialize();
    ReactDevToolsBackend.connectWithCustomMessagingProtocol({
      onSubscribe() {}, onUnsubscribe() {}, onMessage: (event) => (globalThis.told ??= new Set()).add(event),
    });`;
  const devtools = {
    name: 'devtools',
    configureServer: ({ middlewares }) =>
      void middlewares.use('/devtools.js', (_, response) =>
        response.end(`${readFileSync(backend)}\n${start}`),
      ),
    transformIndexHtml: () => [{ tag: 'script', attrs: { src: '/devtools.js' }, injectTo: 'head-prepend' }],
  };
  const app = await inject('react', { config: { plugins: [devtools] } });
  expect((await app.browse('click', { target: { css: '#add' } })).components[0]).toMatchObject({
    className: 'Cart',
    changes: [{ path: 'state.count', after: 2 }],
  });
  await expect
    .poll(async () => (await app.browse('evaluate', { expression: '[...told]' })).result)
    .toContain('operations');
});
