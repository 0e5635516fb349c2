import { expect, outline, test } from './fixtures.ts';

test('treats elements as components, and custom elements as having state', async ({ open }) => {
  const app = await open('plain');
  expect(outline((await app.call('get_component_tree')).tree)).toBe(
    'body(tally-counter(button) form(input input select(option option) button button) p)',
  );
  expect(await app.find('TallyCounter')).toMatchObject({
    className: 'tally-counter',
    props: { label: 'Visitors' },
    state: { count: 0 },
  });
  await app.set('tally-counter', { 'state.count': 4, 'props.label': 'Guests' });
  const { tree } = await app.call('get_component_tree', { rootId: await app.idOf('tally-counter') });
  expect((await app.click(tree.items[0].id)).components).toMatchObject([
    { changes: [{ path: 'state.count', before: 4, after: 5 }] },
  ]);
  expect(await app.page.textContent('tally-counter button')).toBe('Guests: 5');
  expect((await app.call('get_dom_event_listeners', { componentId: tree.id })).listeners).toMatchObject([
    { event: 'click' },
  ]);
  expect(
    (await app.fail('set_instance_properties', { id: tree.id, properties: { 'props.onclick': 'go()' } }))
      .code,
  ).toBe('INVALID_ARGUMENT');
});

test('types, chooses and submits, and says when it cannot', async ({ open }) => {
  const app = await open('plain');
  const events = [
    { targetId: 'name', type: 'input', options: { value: 'Ad' } },
    { targetId: 'name', type: 'keydown', options: { key: 'a' } },
    { targetId: 'agree', type: 'click' },
    { targetId: 'size', type: 'change', options: { value: 'Large' } },
    { targetId: 'name', type: 'keydown', options: { key: 'Enter' } },
  ];
  expect(JSON.stringify((await app.call('simulate_event', { events })).dom)).toContain('Sent Ada true l');
  const click = (targetId) => app.fail('simulate_event', { events: [{ targetId, type: 'click' }] });
  expect((await click('locked')).error).toContain('disabled');
  expect((await click('nowhere')).code).toBe('NOT_FOUND');
});

test('routes by plain history, and stays on the app', async ({ open }) => {
  const app = await open('plain');
  await app.call('set_route', { hash: '/about' });
  await app.call('set_route', { hash: 'team' });
  expect(await app.page.textContent('#status')).toBe('At /about#team');
  expect(await app.call('get_route_history')).toMatchObject({ router: 'history', count: 3 });
  expect((await app.fail('set_route', { hash: '//example.invalid/' })).code).toBe('INVALID_ARGUMENT');
});

test('a password field keeps its value under its mask, takes a new one, and undoes it', async ({ open }) => {
  const app = await open('plain');
  await app.page.evaluate(
    `document.body.insertAdjacentHTML('afterbegin', '<input id="pin" type="password">')`,
  );
  await app.page.fill('#pin', 'admin');
  const { state } = await app.find('input');
  expect(state.value).toBe('[masked]');
  await app.set('input', { state });
  expect(await app.page.inputValue('#pin')).toBe('admin');
  expect((await app.set('input', { 'state.value': 'guest' })).changes).toEqual([
    { path: 'state.value', before: '[masked]', after: '[masked]' },
  ]);
  expect(await app.page.inputValue('#pin')).toBe('guest');
  await app.call('undo');

  const elsewhere = { id: await app.idOf('p'), properties: { 'state.textContent': state.value } };
  expect((await app.fail('set_instance_properties', elsewhere)).error).toContain('stands for a password');
  const events = [{ targetId: 'pin', type: 'input', options: { value: state.value } }];
  expect((await app.fail('simulate_event', { events })).error).toContain('stands for a password');
  expect(await app.page.inputValue('#pin')).toBe('admin');
});
