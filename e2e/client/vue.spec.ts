import { expect, outline, placeOf, test } from './fixtures.ts';

test('names state, finds sources, and writes what Vue follows', async ({ open }) => {
  const app = await open('vue');
  const cart = await app.find('Cart');
  expect(cart).toMatchObject({
    source: 'src/Cart.vue:1',
    props: { title: 'Your cart' },
    state: { count: 1, coupon: { percent: 10 } },
    computed: { total: 5 },
    context: { theme: 'light' },
  });
  const { listeners } = await app.call('get_dom_event_listeners', { componentId: cart.id });
  expect(listeners[0]).toMatchObject({
    event: 'click',
    source: placeOf('vue', 'src/Cart.vue', 'function addOne'),
  });

  await app.set('Cart', {
    'state.count': 3,
    'state.coupon': { code: 'A', percent: 50 },
    'state.address.city': 'Paris',
  });
  expect(await app.page.textContent('#cart')).toContain('3 for 15, 50% off with "A"Paris');
  await app.call('undo');
  expect(await app.page.textContent('#cart')).toContain('1 for 5, 10% off with ""London');
  expect(
    (await app.fail('set_instance_properties', { id: cart.id, properties: { 'state.total': 1 } })).error,
  ).toContain('is computed');
  await app.set('Cart', { 'context.theme': 'dark' });
  expect(await app.page.getAttribute('#cart', 'class')).toBe('dark');

  await app.call('simulate_event', {
    events: [{ targetId: 'code', type: 'input', options: { value: 'TEA' } }],
  });
  expect(await app.get('Cart', 'state.coupon.code')).toEqual({ 'state.coupon.code': 'TEA' });
});

for (const production of [false, true]) {
  test(`gives the tree, state, effects, stores and routes in ${production ? 'production' : 'development'}`, async ({
    open,
  }) => {
    const app = await open('vue', { production });
    const [count, coupon] = production ? ['0', '1'] : ['count', 'coupon'];
    expect(outline((await app.call('get_component_tree')).tree)).toBe(
      'App(Home(Cart Clock Row Row Row Row×197))',
    );

    expect((await app.click('add')).components).toMatchObject([
      { className: 'Cart', changes: [{ path: `state.${count}`, before: 1, after: 2 }] },
    ]);
    expect((await app.click('toggle', 'full')).components).toContainEqual(
      expect.objectContaining({ className: 'Row', mounted: 1 }),
    );
    expect((await app.call('explain_renders', { className: 'Cart' })).components).toMatchObject([
      { renders: 2, causes: { [`state.${count}`]: 1 } },
    ]);
    expect((await app.call('query_component', { selector: { text: 'Add one' } })).components).toMatchObject([
      { className: 'Cart' },
    ]);

    expect((await app.set('Cart', { 'props.title': 'Bag', [`state.${coupon}.percent`]: 20 })).note).toContain(
      'parent next renders',
    );
    expect(await app.page.textContent('#cart')).toContain('Bag2 for 10, 20% off');
    await app.set('Clock', { 'state.ticks': 2 });
    await app.call('call_method', { id: await app.idOf('Clock'), method: 'advance', args: [3] });
    expect(await app.page.textContent('time')).toBe('5 ticks');

    expect((await app.call('list_stores')).stores).toMatchObject([
      { id: 'basket', kind: 'pinia' },
      { id: 'theme', kind: 'context' },
    ]);
    expect((await app.click('order')).stores).toMatchObject([
      { id: 'basket', changes: [{ path: 'items.1', after: 'jam' }] },
    ]);
    await app.modify('basket', { customer: { name: 'Grace' } });
    expect(await app.page.textContent('#stores')).toBe('tea,jam for Grace');
    expect(await app.call('inspect_state_provider', { providerId: 'basket' })).toMatchObject({
      data: { customer: { city: 'London' } },
      getters: { size: 2 },
    });

    expect((await app.click('break')).errors).toMatchObject([
      { message: expect.stringContaining('Cart broke'), component: 'Cart' },
    ]);
    await app.call('set_route', { hash: '/products/7' });
    expect(await app.page.textContent('h1')).toBe('Product 7');
    expect(await app.call('get_route_history')).toMatchObject({
      router: 'vue-router',
      current: '/products/7',
    });
    expect(await app.page.evaluate(`'_rawValue' in {}`)).toBe(false);
  });
}
