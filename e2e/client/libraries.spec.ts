import { fileURLToPath } from 'node:url';
import { countTokens } from '../../bench/support/tokens.ts';
import { expect, outline, placeOf, test } from './fixtures.ts';

const named = async (app, className) =>
  (await app.call('query_component', { selector: { className }, returnProperties: [] })).total;
const treeOf = async (app, args = {}) => {
  const reply = await app.call('get_component_tree', args);
  expect(countTokens(JSON.stringify(reply))).toBeLessThanOrEqual(2000);
  return outline(reply.tree);
};

test('React 18: names hooks, gives places, and writes', async ({ inject }) => {
  const library = (name) => fileURLToPath(new URL(`../apps/libraries/node_modules/${name}`, import.meta.url));
  const app = await inject('react', {
    config: { resolve: { alias: { react: library('react'), 'react-dom': library('react-dom') } } },
  });
  await expect.poll(() => named(app, 'Cart')).toBe(1);
  expect(await app.call('get_worker_topology', { sessionId: undefined })).toMatchObject([
    { frameworkVersion: expect.stringMatching(/^18/) },
  ]);
  expect(await treeOf(app)).toContain('App(Stores Home(Cart(Badge Help) Clock');
  expect(await app.find('Cart')).toMatchObject({
    source: placeOf('react', 'src/Cart.jsx', 'function Cart('),
    usedAt: placeOf('react', 'src/App.jsx', '<Cart '),
    state: { count: 1, coupon: { percent: 10 }, open: false },
  });
  await app.set('Cart', { 'state.count': 3, 'state.coupon.percent': 50 });
  expect((await app.get('Cart', 'text')).text).toContain('3 for 15, 50% off');
  expect((await app.browse('click', { target: { css: '#order' } })).stores).toMatchObject([
    { id: 'redux' },
    { id: 'useBasket' },
  ]);
  const { elements } = await app.browse('find_elements', { target: { css: '#badge' } });
  expect(elements).toMatchObject([{ componentId: await app.idOf('Badge') }]);
});

test('react-admin', async ({ inject }) => {
  const app = await inject('libraries/admin');
  await expect.poll(() => named(app, 'EditButton')).toBe(25);
  const tree = await treeOf(app);
  expect(tree).toMatch(/PostList\(List\(.*Datagrid\(.*\(TextField TextField EditButton\).*×22/);
  expect(tree).not.toMatch(/Provider|Styled/);
  expect(await app.find('PostList')).toMatchObject({
    source: placeOf('libraries/admin', 'main.jsx', 'function PostList'),
    state: { perPage: 25 },
  });

  expect((await app.call('list_stores')).stores.map(({ kind }) => kind)).toEqual(['tanstack-query']);
  await app.call('set_route', { hash: '/posts/3' });
  await expect.poll(() => named(app, 'TextInput')).toBe(1);
  expect(JSON.stringify(await app.store('tanstack-query'))).toContain('Post 3');
  const typed = await app.call('simulate_event', {
    events: [{ targetId: 'title', type: 'input', options: { value: 'Changed' } }],
  });
  expect(typed.components).toBeUndefined();
  expect(typed.libraryChanges).toBeGreaterThan(0);
  expect(
    (await app.call('explain_renders', { className: 'TextInput' })).components[0].renders,
  ).toBeGreaterThan(0);
});

test('Excalidraw, as a production bundle', async ({ inject }) => {
  const app = await inject('libraries/excalidraw', { production: true });
  const editors = async () =>
    (
      await app.call('query_component', {
        selector: { 'state.activeTool.type': 'selection' },
        returnProperties: [],
      })
    ).components;
  await expect.poll(editors).toHaveLength(1);
  expect(await treeOf(app)).toContain('(');
  const [{ id }] = await editors();
  await app.call('set_instance_properties', { id, properties: { 'state.zoom.value': 2 } });
  expect((await app.call('query_component', { selector: { text: '200%' } })).total).toBeGreaterThan(0);
  expect((await app.call('list_stores')).stores).toContainEqual(expect.objectContaining({ kind: 'jotai' }));
});

test('Element Plus', async ({ inject }) => {
  const app = await inject('libraries/element-plus');
  await expect.poll(() => treeOf(app)).toMatch(/^Staff\(ElInput ElButton ElTable\(.*ElTag×\d+\) ElDialog\)$/);
  await app.set('Staff', { 'state.search': 'Person 49' });
  expect((await app.get('ElTable', 'props.data'))['props.data']).toEqual([{ id: 49, name: 'Person 49' }]);
  expect((await app.browse('click', { target: { css: '#invite' } })).components).toContainEqual(
    expect.objectContaining({
      className: 'Staff',
      changes: [{ path: 'state.inviting', before: false, after: true }],
    }),
  );
  expect(
    (await app.call('query_component', { selector: { text: 'Invite someone' } })).components,
  ).toMatchObject([{ className: 'ElDialog' }]);
});

test('Vuetify, as a production bundle', async ({ inject }) => {
  const app = await inject('libraries/vuetify', { production: true });
  await expect.poll(() => treeOf(app)).toMatch(/^Stock\(VApp\(VCard\(.*VSwitch/);
  expect((await app.browse('click', { target: { css: '#restock' } })).components).toContainEqual(
    expect.objectContaining({
      className: 'Stock',
      changes: [{ path: 'state.0.0.count', before: 3, after: 4 }],
    }),
  );
  await app.set('Stock', { 'state.0.0.name': 'Coffee' });
  expect((await app.get('VDataTable', 'text')).text).toContain('Coffee');
});

test('Lit', async ({ inject }) => {
  const app = await inject('libraries/lit');
  await expect.poll(() => named(app, 'TodoList')).toBe(1);
  expect((await app.get('todo-list', 'state')).state).toEqual({ todos: ['Boil water'] });
  await app.set('todo-list', { 'state.todos.1': 'Pour' });
  expect((await app.get('todo-list', 'text')).text).toContain('Pour');
});
