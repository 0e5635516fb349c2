import { expect, test } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveNext } from '../apps/stacks/serve.ts';
import { button } from '../browser/fixtures.ts';
import { appOn, outline, placeOf } from '../client/fixtures.ts';

const at = (file: string, text: string) => placeOf('stacks/next', file, text);
const THROWN_AT = at('lib/pricing.js', 'reduce');

for (const bundler of ['turbopack', 'webpack'] as const) {
  test(`Next.js with ${bundler}: the tree, state, places and errors are the app's own`, async () => {
    test.setTimeout(240_000);
    const host = await serve({ config: { allow: ['code'], allowHotPatching: true } });
    const server = await serveNext(host.home, bundler);
    const agent = await connectHttp(host, { project: server.root });
    try {
      // Each route is compiled at its first request, which can take longer than an action waits.
      for (const path of ['api/total', 'broken', '']) await (await fetch(server.url + path)).text();
      const app = appOn(agent, (await agent.call('open_page', { url: server.url })).sessionId);
      await agent.call('wait_for', { target: { css: 'body[data-ready]' }, timeoutMs: 30_000 });

      const { tree } = await app.call('get_component_tree');
      expect(outline(tree)).toBe('RootLayout(ShopPage(LinkComponent Product(Like) Product(Like) Counter))');
      expect(tree.items[0].items.map(({ server }) => server)).toEqual([undefined, true, true, undefined]);
      const product = await app.find('Product');
      expect(product).toMatchObject({
        server: true,
        props: { name: 'Tea', cents: 300 },
        usedAt: at('app/page.jsx', '<Product'),
      });
      expect((await app.find('Like')).parentId).toBe(product.id);
      const refusal = await app.fail('set_instance_properties', {
        id: product.id,
        properties: { 'props.cents': 1 },
      });
      expect(refusal.error).toContain('server component');

      await app.set('Counter', { 'state.count': 7 });
      expect(await app.get('Counter', 'text')).toEqual({ text: '7MoreSumPay' });
      await app.call('undo');
      const more = await agent.call('click', { ...button('More'), trace: true });
      const change = { path: 'state.count', before: 0, after: 1 };
      expect(more.components).toMatchObject([{ className: 'Counter', changes: [change] }]);
      expect(more.trace.writes).toMatchObject([{ ...change, at: at('components/Counter.jsx', '>More<') }]);
      const inspected = await agent.call('inspect_element', { target: { css: 'main > p', nth: 0 } });
      expect(inspected.source).toBe(at('components/Product.jsx', '<p>'));

      const paid = await agent.call('click', button('Pay'));
      expect(paid.serverErrors).toEqual([
        { message: expect.stringMatching(/TypeError: .*'reduce'\)$/), at: THROWN_AT },
      ]);
      const { errors, serverErrors, components, stores } = await agent.call('click', button('Sum'));
      expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual([THROWN_AT]);
      expect([serverErrors, components, stores]).toEqual([undefined, undefined, undefined]);

      expect((await app.fail('patch_code', { className: 'total', source: 'function total() {}' })).code).toBe(
        'UNSUPPORTED',
      );
      await app.call('set_route', { hash: '/?page=2' });
      expect(await app.call('get_route_history')).toMatchObject({ router: 'next', current: '/?page=2' });
      const broken = await agent.call('navigate_page', { url: `${server.url}broken` });
      expect(broken.serverErrors).toMatchObject([{ at: THROWN_AT }]);
      expect.soft(broken.errors.map(({ file, line }) => `${file}:${line}`)).toEqual([THROWN_AT]);
    } finally {
      await agent.close();
      await Promise.all([server.close(), host.close()]);
    }
  });
}
