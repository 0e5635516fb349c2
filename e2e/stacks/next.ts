import { expect, test } from '@playwright/test';
import type { Shop } from './shop.ts';

export function nextTests(shop: Shop) {
  const shows = (role: string, name: string) =>
    shop.agent.call('wait_for', { target: { role, name }, timeoutMs: 30_000 });

  test('a server component is marked, has props and places, and is patched but not written', async () => {
    const { app } = shop;
    const { tree } = await app.call('get_component_tree');
    expect(tree.items[0].items.map(({ server }) => server)).toEqual([
      undefined,
      true,
      true,
      undefined,
      undefined,
    ]);
    const product = await app.find('Product');
    expect(product).toMatchObject({
      server: true,
      source: expect.stringMatching(/^components\/Product\.jsx:\d+$/),
      usedAt: shop.at('app/page.jsx', '<Product'),
    });
    expect((await app.find('AddButton')).parentId).toBe(product.id);
    const refusal = await app.fail('set_instance_properties', {
      id: product.id,
      properties: { 'props.cents': 1 },
    });
    expect(refusal.error).toContain('server component');
    const inspected = await shop.agent.call('inspect_element', { target: { css: 'main > p', nth: 0 } });
    expect(inspected.source).toBe(shop.at('components/Product.jsx', '<p>'));

    const source = 'export function Product({ name }) { return <h2>{name}</h2>; }';
    expect(await app.call('patch_code', { className: 'Product', source })).toMatchObject({
      file: 'components/Product.jsx',
    });
    await shows('heading', 'Tea');
    await app.call('undo');
    await shows('button', 'Add Tea');
    await app.call('patch_code', { file: 'app/page.jsx', oldText: "'Tea'", newText: "'Mate'" });
    await shows('button', 'Add Mate');
    await app.call('revert_patch');
  });

  test('a page that fails on the server gives the place', async () => {
    const [url, thrownAt] = [`${shop.server.url}broken`, shop.at('lib/pricing.js', 'reduce')];
    await (await fetch(url)).text();
    const { serverErrors, errors } = await shop.agent.call('navigate_page', { url });
    expect(serverErrors).toMatchObject([{ at: thrownAt }]);
    expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual([thrownAt]);
  });
}
