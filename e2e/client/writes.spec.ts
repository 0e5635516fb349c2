import { expect, test } from './fixtures.ts';

for (const production of [false, true]) {
  const build = production ? 'production' : 'development';

  test(`a context write sets only state that the value is made of, in ${build}`, async ({ open }) => {
    const app = await open('writes', { production });
    const shown = () => app.page.locator('#shell, #reader').allTextContents();
    expect((await app.modify('Panel', { pinned: false })).note).toBeUndefined();
    expect(await shown()).toEqual(['saving false, wide true, pinned false', 'locked false, pinned false']);
    await app.call('undo');
    // No state is behind this one, and a production build cannot override it.
    const locking = { providerId: 'Panel', data: { locked: true } };
    if (production) expect((await app.fail('modify_state_provider', locking)).code).toBe('UNSUPPORTED');
    else expect((await app.call('modify_state_provider', locking)).note).toContain('lasts only until');
    expect(await shown()).toEqual([
      'saving false, wide true, pinned true',
      `locked ${!production}, pinned true`,
    ]);
  });
}

test('a write into an instance or a ref changes the object that the app holds', async ({ open }) => {
  const app = await open('writes');
  const held = () =>
    app.page.evaluate('[held.own.balance, held.nested.balance, held.options.speed, held.visits.current]');
  expect((await app.set('Bank', { 'state.own.balance': 2 })).note).toContain('changed in place');
  expect(await app.page.textContent('#bank')).toBe('2 1');
  await app.set('Bank', { 'state.books.nested.balance': 3, 'refs.options.speed': 4 });
  await app.set('Teller', { 'props.visits.current': 5 });
  expect(await app.page.textContent('#bank')).toBe('2 3');
  expect(await held()).toEqual([2, 3, 4, 5]);
  for (let count = 0; count < 3; count++) await app.call('undo');
  expect(await app.page.textContent('#bank')).toBe('1 1');
  expect(await held()).toEqual([1, 1, 1, 0]);

  const intoElement = { id: await app.idOf('Bank'), properties: { 'refs.field.title': 'Amount' } };
  expect((await app.fail('set_instance_properties', intoElement)).error).toContain('belongs to the browser');
});

test('Vue renders a write into an instance in a shallow ref', async ({ open }) => {
  const app = await open('vue');
  await app.set('Cart', { 'state.till.cash': 7 });
  expect(await app.page.textContent('#till')).toBe('7');
});

/** Hands the page three writes in one task, so that no render comes between them. */
function deliverTogether() {
  const writes = [];
  const native = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage');
  Object.defineProperty(WebSocket.prototype, 'onmessage', {
    set(receive) {
      native.set.call(this, (event) => {
        if (!event.data.includes('"method":"set_instance_properties"')) receive(event);
        else if (writes.push(event) === 3) writes.forEach(receive);
      });
    },
  });
}

test('parallel writes to one state all last', async ({ open }) => {
  const app = await open('writes', { before: `(${String(deliverTogether)})()` });
  await Promise.all(['a', 'b', 'c'].map((key) => app.set('Todos', { [`state.form.${key}`]: 1 })));
  expect(await app.page.textContent('#form')).toBe('1 1 1');
});

test('a batch that is refused in part changes nothing', async ({ open }) => {
  const plain = await open('plain');
  for (const refused of [{ 'props.title': 1 }, { 'props.not a name': 'x' }]) {
    const properties = { 'state.count': 4, 'props.label': 'Guests', ...refused };
    await plain.fail('set_instance_properties', { id: await plain.idOf('tally-counter'), properties });
    expect(await plain.page.textContent('tally-counter button')).toBe('Visitors: 0');
  }

  const app = await open('writes');
  const properties = { 'state.books.nested.balance': 3, 'state.own.balance': -1 };
  const { error } = await app.fail('set_instance_properties', { id: await app.idOf('Bank'), properties });
  expect(error).toContain('No overdraft');
  expect(await app.page.textContent('#bank')).toBe('1 1');

  const built = await open('writes', { production: true });
  const [reader] = (await built.call('query_component', { selector: { text: 'locked false' } })).components;
  const batch = { id: reader.id, properties: { 'context.Panel.pinned': false, 'props.extra': 1 } };
  expect((await built.fail('set_instance_properties', batch)).code).toBe('UNSUPPORTED');
  expect(await built.page.textContent('#reader')).toBe('locked false, pinned true');
});
