import { countTokens } from '../../bench/support/tokens.ts';
import { expect, outline, placeOf, test } from './fixtures.ts';

test('shows the tree without library wrappers, with siblings folded and ids that last', async ({ open }) => {
  const app = await open('react');
  const { tree } = await app.call('get_component_tree');
  expect(outline(tree)).toBe(
    'Page(App(Stores Home(Cart(Badge Help) Clock Capped Oddities Guard(Fragile) Row Row Row Row×197)) Aside)',
  );
  await app.page.click('#add');
  expect(outline((await app.call('get_component_tree', { depth: 2 })).tree)).toBe('Page(App Aside)');
  const ids = (node) => [node.id, ...(node.items ?? []).flatMap(ids)];
  expect(ids((await app.call('get_component_tree')).tree)).toEqual(ids(tree));
  expect(outline((await app.call('get_component_tree', { wrappers: true })).tree)).toContain(
    'QueryClientProvider',
  );

  const query = (selector, more = {}) => app.call('query_component', { selector, ...more });
  expect((await query({ text: 'Add one' })).components).toMatchObject([{ className: 'Cart' }]);
  expect((await query({ className: 'Row', 'props.index': 150 })).components).toMatchObject([{ key: '150' }]);
  expect(await query({ className: 'Row' }, { offset: 199, returnProperties: ['text'] })).toMatchObject({
    total: 200,
    components: [{ properties: { text: 'Item 199' } }],
  });
  expect((await query({ className: 'cart' })).note).toContain('Similar: Cart');
});

test('names hooks, refs, context and listeners, and says where they are written', async ({ open }) => {
  const app = await open('react');
  const cart = await app.find('Cart');
  expect(cart).toMatchObject({
    source: placeOf('react', 'src/Cart.jsx', 'function Cart('),
    usedAt: placeOf('react', 'src/App.jsx', '<Cart '),
    props: { title: 'Your cart' },
    state: { count: 1, coupon: { percent: 10 }, open: false, gift: true },
    computed: { total: 5 },
    refs: { field: '<input id="code">' },
    context: { ThemeContext: { theme: 'light' } },
  });
  expect(await app.get('Cart', 'state.0', 'count')).toEqual({ 'state.0': 1, count: 1 });
  const stores = await app.find('Stores');
  expect(stores.state).toMatchObject({ placed: 0, useBasket: { items: ['tea'] }, visits: 4, volume: 3 });
  expect(stores.context).toBeUndefined();

  const { listeners } = await app.call('get_dom_event_listeners', { componentId: cart.id });
  expect(listeners[0]).toMatchObject({
    event: 'click',
    source: placeOf('react', 'src/Cart.jsx', 'const addOne'),
  });
  const { styles } = await app.call('get_computed_styles', {
    componentId: await app.idOf('Badge'),
    variables: ['fontWeight'],
  });
  expect(styles).toEqual({ fontWeight: '700' });
  const { rects } = await app.call('get_dom_rect', { componentIds: [cart.id] });
  expect(rects[0]).toMatchObject(await app.page.locator('#cart').boundingBox());
  await app.call('highlight_component', { componentId: cart.id, options: { duration: 60_000 } });
  expect(await app.page.locator('[data-sightline]').boundingBox()).toEqual(
    await app.page.locator('#cart').boundingBox(),
  );
});

test('writes state, props and context, and undoes them', async ({ open }) => {
  const app = await open('react');
  const summary = app.page.locator('#summary');
  await app.set('Cart', {
    'state.count': 3,
    'state.coupon.percent': 50,
    'state.coupon.extra': 1,
    'state.gift': false,
  });
  expect(await summary.textContent()).toBe('3 for 15, 50% off with "", gift false');
  await app.call('undo');
  expect(await app.get('Cart', 'state.coupon', 'state.count')).toEqual({
    'state.coupon': { code: '', percent: 10 },
    'state.count': 1,
  });

  expect((await app.set('Badge', { 'props.count': 9 })).note).toContain('until the parent next renders');
  expect(await app.page.textContent('#badge')).toBe('9 in the cart');
  expect((await app.set('Cart', { 'context.ThemeContext.theme': 'dark' })).note).toBeUndefined();
  expect(await app.get('App', 'state.theme')).toEqual({ 'state.theme': 'dark' });

  await app.set('Clock', { 'state.ticks': 2 });
  expect(
    await app.call('call_method', { id: await app.idOf('Clock'), method: 'advance', args: [3] }),
  ).toEqual({ result: 'advanced' });
  await expect(app.page.locator('time')).toHaveText('5 ticks');
  expect(await app.call('undo')).toMatchObject({
    undone: false,
    reason: expect.stringContaining('has changed since'),
  });
});

test('refuses a write that cannot work, and changes nothing', async ({ open }) => {
  const app = await open('react');
  const refusal = async (className, properties) =>
    app.fail('set_instance_properties', { id: await app.idOf(className), properties });
  expect(await refusal('Cart', { 'state.count': 2, 'state.cuont': 2 })).toMatchObject({
    code: 'NOT_FOUND',
    hint: expect.stringContaining('count'),
  });
  expect((await refusal('Cart', { 'state.coupon.a.b': 2 })).error).toContain('there is no "state.coupon.a"');
  expect((await refusal('Cart', { 'state.coupon.__proto__.x': 2 })).code).toBe('INVALID_ARGUMENT');
  expect((await refusal('Stores', { 'state.placed': 2 })).hint).toContain('modify_state_provider');
  expect((await refusal('Capped', { 'state.level': 2 })).error).toContain('did not take');
  expect(await app.get('Cart', 'state.count')).toEqual({ 'state.count': 1 });

  const id = await app.idOf('Cart');
  await app.call('set_route', { hash: '/products/1' });
  expect((await app.fail('get_instance_properties', { id, properties: ['props'] })).error).toContain(
    'no longer mounted',
  );
  expect((await app.fail('get_drag_state')).code).toBe('UNSUPPORTED');
});

test('serializes any value, and each cut names the path that opens it', async ({ open }) => {
  const app = await open('react');
  const odd = {
    loop: { name: 'loop', self: '[Circular: state.odd.loop]' },
    map: { $map: [['a', { deep: 1 }]] },
    set: { $set: [1, 2] },
    date: { $date: '1970-01-01T00:00:00.000Z' },
    big: { $bigint: '18446744073709551616' },
    nan: { $number: 'NaN' },
    node: '<body>',
    money: { $class: 'Money', cents: 250, $json: '2.50' },
    'dotted.key': 1,
    anything: {},
    hostile: { broken: '[Threw: no reading]' },
  };
  expect(await app.get('Oddities', 'state.odd')).toEqual({ 'state.odd': odd });

  const { 'state.rows': rows } = await app.get('Oddities', 'state.rows');
  expect(countTokens(JSON.stringify(rows))).toBeLessThan(2000);
  const [, missing, path] = /^… (\d+) more items: (.+)$/.exec(rows.at(-1));
  expect(Number(missing) + rows.length - 1).toBe(5000);
  expect((await app.get('Oddities', path))[path][0].id).toBe(rows.length - 1);
  expect(
    (
      await app.fail('set_instance_properties', {
        id: await app.idOf('Oddities'),
        properties: { 'state.rows': rows },
      })
    ).error,
  ).toContain('cut');

  await app.set('Oddities', {
    'state.odd.map.b': 2,
    'state.odd.date': { $date: '2030-01-01' },
    'state.odd.dotted\\.key': 2,
  });
  expect(await app.page.textContent('output')).toBe('2 2030 5000');
  await app.call('undo');
  expect(await app.get('Oddities', 'state.odd')).toEqual({ 'state.odd': odd });

  await app.page.fill('#password', 'correct horse');
  expect((await app.get('Oddities', 'state.password'))['state.password']).toContain('masked');
});

test('reports what a click did, what rendered and why, and whose error it was', async ({ open }) => {
  const app = await open('react');
  expect((await app.click('add')).components).toEqual([
    {
      id: await app.idOf('Cart'),
      className: 'Cart',
      changes: [{ path: 'state.count', before: 1, after: 2 }],
    },
  ]);
  await app.set('Cart', { 'state.count': 1 });
  expect((await app.click('add', 'full')).components).toMatchObject([
    { className: 'Cart', changes: [{ path: 'state.count', before: 1, after: 2 }] },
    { className: 'Badge', changes: [{ path: 'props.count', before: 1, after: 2 }] },
  ]);
  expect((await app.click('toggle', 'full')).components).toContainEqual(
    expect.objectContaining({ className: 'Details', mounted: 1 }),
  );
  await app.call('explain_renders', { reset: true });
  await app.page.click('#add');
  await app.set('Cart', { 'state.coupon.code': 'A' });
  const { components } = await app.call('explain_renders');
  expect(Object.fromEntries(components.map(({ className, causes }) => [className, causes]))).toEqual({
    Cart: { 'state.count': 1, 'state.coupon': 1 },
    Badge: { 'props.count': 1 },
    Help: { 'props.onClose (new function)': 2 },
    Details: { 'parent rendered': 2 },
  });

  expect((await app.click('order')).stores).toMatchObject([
    { id: 'redux', actions: ['orders/place'], changes: [{ path: 'orders.placed', before: 0, after: 1 }] },
    { id: 'useBasket', changes: [{ path: 'items.1', after: 'jam' }] },
  ]);
  await app.call('simulate_event', {
    events: [{ targetId: 'code', type: 'input', options: { value: 'TEA' } }],
  });
  expect(await app.page.textContent('#summary')).toContain('"TEA"');
  expect((await app.click('break')).errors).toMatchObject([
    { message: expect.stringContaining('Fragile broke'), component: 'Fragile' },
  ]);
});

test('gives the element that the person picks, without clicking it', async ({ open }) => {
  const app = await open('react');
  expect(await app.call('get_selection')).toMatchObject({ selected: false });
  await app.page.evaluate(`__sightline.receive('{"id":"pick","method":"pick_element"}')`);
  await app.page.click('#add');
  expect(await app.call('get_selection')).toMatchObject({
    element: { text: 'Add one', source: placeOf('react', 'src/Cart.jsx', 'id="add"') },
    component: { className: 'Cart', state: { count: 1 } },
    ancestors: [{ className: 'Home' }, { className: 'App' }],
  });
});

for (const production of [false, true]) {
  test(`reads and writes each kind of store, and routes, in ${production ? 'production' : 'development'}`, async ({
    open,
  }) => {
    const app = await open('react', { production });
    const line = app.page.locator('#stores');
    await expect(line).toContainText('Grace');
    const { stores } = await app.call('list_stores');
    expect(stores.map(({ kind }) => kind)).toEqual([
      'redux',
      'tanstack-query',
      'zustand',
      'zustand',
      'jotai',
      'context',
    ]);
    const [redux, query, basket, legacy, jotai, theme] = stores.map(({ id }) => id);
    const [volume, loud] = stores[4].keys;
    if (!production)
      expect([basket, legacy, theme, volume]).toEqual([
        'useBasket',
        'useLegacy',
        'ThemeContext',
        'volumeAtom',
      ]);

    await app.modify(redux, { orders: { placed: 5, customer: { name: 'Edsger' } } });
    expect(await app.store(redux, 'orders.customer')).toEqual({ name: 'Edsger', city: 'London' });
    await app.call('modify_state_provider', {
      providerId: redux,
      action: { type: 'orders/place', payload: 2 },
    });
    expect((await app.call('inspect_store', { storeId: redux })).items).toEqual([
      { type: 'orders/place', payload: 2 },
    ]);
    await app.modify(basket, { items: ['milk'] });
    await app.call('call_method', { id: basket, method: 'add', args: ['jam'] });
    await app.modify(legacy, { visits: 5 });
    await app.modify(jotai, { [volume]: 9 });
    expect(
      (await app.fail('modify_state_provider', { providerId: jotai, data: { [loud]: false } })).error,
    ).toContain('derived');
    expect((await app.modify(query, { 'user/1.name': 'Alan' })).note).toContain('fetched again');
    await expect(line).toHaveText('placed 7; milk,jam; visits 5; volume 9 true; Alan');
    await app.modify(theme, { theme: 'dark' });
    expect(await app.page.getAttribute('#cart', 'class')).toBe('dark');

    const [cart] = (await app.call('query_component', { selector: { text: 'Add one' } })).components;
    await app.call('set_instance_properties', {
      id: cart.id,
      properties: { 'state.0': 4, 'state.1.percent': 20, 'props.title': 'Bag' },
    });
    expect(await app.page.textContent('#cart')).toContain('Bag4 for 20, 20% off');
    expect((await app.click('add')).components).toMatchObject([
      { id: cart.id, changes: [{ path: production ? 'state.0' : 'state.count', before: 4, after: 5 }] },
    ]);

    await app.call('set_route', { hash: '/products/7' });
    expect(await app.page.textContent('h1')).toBe('Product 7');
    expect(await app.call('get_route_history')).toMatchObject({
      router: 'react-router',
      routes: ['/', '/products/:id'],
      history: [{ hashString: '/products/7' }, { hashString: '/' }],
    });
    await app.call('undo');
    await expect(app.page.locator('#cart')).toBeVisible();
  });
}

for (const [router, kind] of [
  ['browser', 'react-router'],
  ['hash', 'react-router'],
  ['tanstack', 'tanstack-router'],
]) {
  test(`goes to a route through the ${router} router`, async ({ open }) => {
    const app = await open('routers', { path: `?router=${router}` });
    await app.call('set_route', { hash: '/about' });
    await expect(app.page.locator('h1')).toHaveText('About');
    expect(await app.call('get_route_history')).toMatchObject({
      router: kind,
      current: '/about',
      routes: ['/', '/about'],
    });
  });
}

/** As the extension does, it wraps each action and the state, and gives the app a store that unwraps them. */
function reduxDevTools() {
  const instrument = (create) => (reducer, initial) => {
    const lifted = create(({ state } = { state: initial }, { action = { type: '@@INIT' } }) => ({
      state: reducer(state, action),
    }));
    return {
      ...lifted,
      getState: () => lifted.getState().state,
      dispatch: (action) => lifted.dispatch({ type: 'PERFORM_ACTION', action }),
    };
  };
  const compose =
    (...enhancers) =>
    (create) =>
      enhancers.reduceRight((next, enhance) => enhance(next), instrument(create));
  Object.assign(globalThis, { __REDUX_DEVTOOLS_EXTENSION_COMPOSE__: () => compose });
}

test('logs and writes a Redux store beside the DevTools extension', async ({ open }) => {
  const app = await open('react', { before: `(${String(reduxDevTools)})()` });
  await app.page.click('#order');
  expect((await app.call('inspect_store', { storeId: 'redux' })).items).toMatchObject([
    { type: 'orders/place' },
  ]);
  await app.modify('redux', { 'orders.placed': 5 });
  await expect(app.page.locator('#stores')).toContainText('placed 5');
  await app.call('undo');
  await expect(app.page.locator('#stores')).toContainText('placed 1');
});
