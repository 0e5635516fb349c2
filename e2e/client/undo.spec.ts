import fc from 'fast-check';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { appOn, expect, test } from './fixtures.ts';

const HISTORY_TOOLS = ['undo', 'redo', 'begin_transaction', 'commit_transaction', 'abort_transaction'];
const word = fc.constantFrom('tea', 'jam', '<b>', 'é');
const items = fc.array(word, { maxLength: 3 }).map((list) => ({ items: list }));

/** For each kind of store, what may be written to it. */
const STORE_WRITES = {
  react: {
    redux: fc.oneof(
      fc.nat(9).map((placed) => ({ orders: { placed } })),
      word.map((city) => ({ 'orders.customer.city': city })),
    ),
    zustand: items,
  },
  vue: {
    pinia: fc.oneof(
      items,
      word.map((name) => ({ customer: { name } })),
    ),
  },
};

for (const [framework, storeWrites] of Object.entries(STORE_WRITES)) {
  test(`on ${framework}, any sequence of writes, then undo of all, restores the app`, async ({ open }) => {
    const app = await open(framework);
    await app.page.locator('#summary').waitFor();
    const cart = await app.idOf('Cart');
    const { stores } = await app.call('list_stores');
    const storeIds = Object.keys(storeWrites).map((kind) => stores.find((store) => store.kind === kind).id);

    const properties = fc.record(
      { 'state.count': fc.nat(99), 'state.coupon.code': word, 'state.coupon.percent': fc.nat(99) },
      { requiredKeys: ['state.count'] },
    );
    const write = fc.oneof(
      properties.map((values) => ['set_instance_properties', { id: cart, properties: values }]),
      ...Object.values(storeWrites).map((values, index) =>
        values.map((data) => ['modify_state_provider', { providerId: storeIds[index], data }]),
      ),
      fc.nat(3).map((n) => ['set_route', { hash: `/?page=${n}` }]),
      fc.constantFrom(...HISTORY_TOOLS).map((tool) => [tool, {}]),
    );
    const picture = async () => ({
      url: app.page.url(),
      shown: await app.page.locator('#summary, #stores').allTextContents(),
      state: await app.get('Cart', 'state'),
      stores: await Promise.all(storeIds.map((id) => app.store(id))),
    });

    const start = await picture();
    const restores = fc.asyncProperty(fc.array(write, { minLength: 4, maxLength: 14 }), async (writes) => {
      for (const [tool, args] of writes) await app.call(tool, args);
      await app.call('commit_transaction');
      let last;
      do last = await app.call('undo');
      while (last.undone);
      expect(last.reason).toBe('nothing-to-undo');
      await expect.poll(picture).toEqual(start);
    });
    await fc.assert(restores, { seed: 20261225, numRuns: 15, endOnFailure: true });
  });

  test(`on ${framework}, a transaction locks and rolls back, and a later change is kept`, async ({
    open,
    host,
  }) => {
    const app = await open(framework);
    await app.page.locator('#summary').waitFor();
    const grace = await connectHttp(host, { name: 'grace' });
    const other = appOn(grace, app.sessionId);
    await other.call('begin_transaction');
    await other.set('Cart', { 'state.count': 7 });
    const write = { id: await app.idOf('Cart'), properties: { 'state.count': 3 } };
    expect((await app.fail('set_instance_properties', write)).error).toContain('held by grace');
    expect(await other.call('abort_transaction')).toMatchObject({ aborted: true, reverted: 1 });
    await expect(app.page.locator('#summary')).toContainText(/^1 for/);
    await grace.close();

    await app.call('set_instance_properties', write);
    await app.page.locator('#add').click();
    await expect(app.page.locator('#summary')).toContainText(/^4 for/);
    expect(await app.call('undo')).toMatchObject({
      undone: false,
      reason: expect.stringContaining('state.count'),
    });
    expect(await app.get('Cart', 'state.count')).toEqual({ 'state.count': 4 });
  });
}

test('Vue undoes and redoes a write of a whole reactive object', async ({ open }) => {
  const app = await open('vue');
  const state = () => app.get('Cart', 'coupon', 'extras');
  const before = await state();
  const after = { coupon: { until: 'May', percent: 50 }, extras: { $map: [['cup', 2]] } };
  expect((await app.set('Cart', after)).note).toBeUndefined();
  for (const [tool, values] of [
    ['undo', before],
    ['redo', after],
    ['undo', before],
  ] as const) {
    expect((await app.call(tool)).reason).toBeUndefined();
    expect(await state()).toEqual(values);
  }
  const emptying = { id: await app.idOf('Cart'), properties: { coupon: null } };
  expect((await app.fail('set_instance_properties', emptying)).error).toContain('reactive()');
  expect(await state()).toEqual(before);
});

test('undo leaves alone an item that has taken the place of the written one', async ({ open }) => {
  const app = await open('writes');
  const todos = app.page.locator('#todos');
  await app.set('Todos', { 'todos.0.done': true });
  await app.page.evaluate(`held.setTodos(([first, next]) => [{ ...first, title: 'Dry' }, next])`);
  await expect(todos).toContainText('Dry');
  expect(await app.call('undo')).toMatchObject({ undone: true });

  for (const [path, setter, shown] of [
    ['todos.0.done', 'setTodos', '2 Cook true, Milk false, Eggs true'],
    ['notes.0.seen', 'setNotes', '2 Cook true, Eggs true'],
  ]) {
    await app.set('Todos', { [path]: true });
    await app.page.evaluate(`held.${setter}((list) => list.slice(1))`);
    await expect(todos).toHaveText(shown);
    expect((await app.call('undo')).reason).toContain('list has changed');
    expect(await todos.textContent()).toBe(shown);
  }
});

test('a refused undo does not give away the value', async ({ open }) => {
  const app = await open('writes');
  await app.set('Todos', { 'session.token': 'second' });
  await app.page.evaluate(`held.setSession({ token: 'unguessable' })`);
  await expect(app.page.locator('#session')).toHaveText('11');
  const { reason } = await app.call('undo');
  expect(reason).toContain('state.session.token');
  expect(reason).not.toContain('unguessable');
});

for (const framework of ['react', 'vue']) {
  test(`on ${framework}, undo and redo go by who wrote last, and not by the value`, async ({
    open,
    host,
  }) => {
    const app = await open(framework);
    await app.page.locator('#summary').waitFor();
    const grace = await connectHttp(host, { name: 'grace' });
    const other = appOn(grace, app.sessionId);
    const refusal = expect.stringContaining('grace wrote there last');
    const undoTwice = async () => [(await other.call('undo')).undone, (await other.call('undo')).undone];

    await app.set('Cart', { 'state.count': 10 });
    for (const count of [20, 10]) await other.set('Cart', { 'state.count': count });
    expect(await app.call('undo')).toMatchObject({ undone: false, reason: refusal });
    expect(await app.get('Cart', 'state.count')).toEqual({ 'state.count': 10 });
    expect([...(await undoTwice()), (await app.call('undo')).undone]).toEqual([true, true, true]);

    const { 'state.count': original } = await app.get('Cart', 'state.count');
    for (const count of [20, original]) await other.set('Cart', { 'state.count': count });
    expect(await app.call('redo')).toMatchObject({ redone: false, reason: refusal });
    await undoTwice();

    await test.step('a write to the whole holds back a transaction that wrote to a part', async () => {
      await app.call('begin_transaction');
      await app.set('Cart', { 'state.coupon.percent': 5 });
      await app.set('Cart', { 'state.count': 7 });
      await app.call('commit_transaction');
      await other.set('Cart', await app.get('Cart', 'state.coupon'));
      expect((await app.call('undo')).reason).toEqual(refusal);
      expect(await app.get('Cart', 'state.count')).toEqual({ 'state.count': 7 });
    });

    await test.step('a write to a neighbour does not', async () => {
      await other.call('undo');
      await other.set('Cart', { 'state.coupon.code': 'GRACE' });
      expect(await app.call('undo')).toMatchObject({ undone: true, reverted: 2 });
      expect(await app.get('Cart', 'state.coupon.code')).toEqual({ 'state.coupon.code': 'GRACE' });
    });
    await grace.close();
  });
}
