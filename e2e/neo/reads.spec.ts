import { countTokens } from '../../bench/support/tokens.ts';
import { textOf } from '../../services/testing/mcp-client.ts';
import { expect, shareWorld, test } from './fixtures.ts';

const neo = shareWorld();
const idsOf = (node): string[] => [node.id, ...(node.items ?? []).flatMap(idsOf)];

test('the host knows the app, and the window of a dedicated worker', async () => {
  const [worker] = await neo.call('get_worker_topology');
  expect(worker).toMatchObject({
    appName: 'fixture',
    environment: 'development',
    isSharedWorker: false,
    logs: [],
  });
  expect(await neo.call('get_window_topology')).toMatchObject([
    { sessionId: worker.sessionId, appName: 'Fixture', innerRect: { width: 1280, height: 720 } },
  ]);
  expect(await neo.call('healthcheck')).toMatchObject({
    sessions: [{ id: worker.sessionId }],
    agents: ['ada'],
  });
});

test('the tree has each component once, in the order shown', async () => {
  const { tree, truncated } = await neo.call('get_component_tree');
  expect(truncated).toBeUndefined();
  expect(idsOf(tree)).toHaveLength(36);
  expect(new Set(idsOf(tree)).size).toBe(36);
  expect(tree.items.map(({ id }) => id)).toEqual(['toolbar', 'name-field', 'people-grid']);
  expect(idsOf((await neo.call('get_component_tree', { depth: 2 })).tree)).toHaveLength(4);
  expect(idsOf((await neo.call('get_component_tree', { depth: -1 })).tree)).toHaveLength(36);
  const full = await neo.call('get_component_tree', { rootId: 'toolbar', lean: false });
  expect(full.tree.items[0]).toMatchObject({ id: 'save-button', ntype: 'button', handler: 'onSave' });
});

test('why is Save not blue?', async () => {
  const { components } = await neo.call('query_component', { selector: { text: 'Save' } });
  const variables = ['backgroundColor', 'background-color'];
  const { styles } = await neo.call('get_computed_styles', { componentId: components[0].id, variables });
  await expect(neo.page.locator('#save-button')).toHaveCSS('background-color', styles.backgroundColor);
  expect(styles['background-color']).toMatch(/^rgb/);
});

test('the last 5 rows of the store', async () => {
  const { instances } = await neo.call('find_instances', { selector: { className: 'Neo.data.Store' } });
  for (const offset of [15, -5]) {
    const { count, items } = await neo.call('inspect_store', { storeId: instances[0].id, limit: 5, offset });
    expect([count, ...items.map(({ id }) => id)]).toEqual([20, 16, 17, 18, 19, 20]);
  }
});

test('selectors and returnProperties take paths, lists and objects', async () => {
  const ids = async (selector, rootId?) =>
    (await neo.call('query_component', { selector, rootId })).components.map(({ id }) => id);
  expect(await ids({ cls: 'neo-button' }, 'toolbar')).toEqual(['save-button', 'window-button']);
  expect(await ids({ store: { count: 20 }, ntype: 'grid-container' })).toEqual(['people-grid']);
  expect(await ids({ text: 'Nothing' })).toEqual([]);
  const args = { selector: { id: 'people-grid' }, returnProperties: ['store.count'] };
  expect((await neo.call('query_component', args)).components[0].properties).toEqual({ 'store.count': 20 });
});

test('find_instances describes every instance of the app', async () => {
  const { instances, total } = await neo.call('find_instances', { selector: {}, maxTokens: 5_000_000 });
  expect(instances).toHaveLength(total);
  const stores = await neo.call('find_instances', { selector: { ntype: 'store' } });
  expect(stores.instances).toMatchObject([{ id: 'people-store', count: 20 }]);
});

test('a query with many matches fits the reply, and pages to the end', async () => {
  const seen = new Set<string>();
  for (let total = 1; seen.size < total;) {
    const text = textOf(
      await neo.raw('query_component', { selector: {}, offset: seen.size, maxTokens: 400 }),
    );
    expect(countTokens(text)).toBeLessThan(440);
    const reply = JSON.parse(text);
    for (const { id } of reply.components) seen.add(id);
    total = reply.total;
  }
  expect(seen.size).toBe(37);
});

test('virtual and real DOM', async () => {
  expect((await neo.call('query_vdom', { selector: { cls: 'neo-button' } })).vdom.id).toBe('save-button');
  expect(await neo.call('query_vdom', { selector: { cls: 'none' } })).toEqual({ vdom: null });
  const render = (type) => neo.call('inspect_component_render_tree', { type, rootId: 'save-button' });
  expect(await render('both')).toEqual({ ...(await render('vdom')), ...(await render('vnode')) });
  expect(await render('both')).toMatchObject({ vdom: { tag: 'button' }, vnode: { nodeName: 'button' } });
  const box = await neo.page.locator('#save-button').boundingBox();
  expect(await neo.call('get_dom_rect', { componentIds: ['save-button', 'toolbar'] })).toMatchObject({
    rects: [box, { x: 0 }],
  });
  expect(await neo.call('verify_component_consistency', { componentId: 'toolbar' })).toMatchObject({
    consistent: true,
    counts: { dom: 3 },
  });
  const motion = await neo.call('observe_motion', { componentIds: ['save-button'], durationMs: 100 });
  expect(motion.samples[0].rects[0].width).toBe(box.width);
});

test('stores, records and state', async () => {
  expect(await neo.call('list_stores')).toMatchObject({
    stores: [{ id: 'people-store', model: 'Fixture.Person', count: 20, isLoaded: true }],
    providers: [{ id: 'app-state' }],
  });
  for (const args of [{ recordId: '7' }, { recordId: 7, storeId: 'people-store' }]) {
    expect(await neo.call('get_record', args)).toMatchObject({ id: 7, name: 'Person 7' });
  }
  const state = (path?) => neo.call('inspect_state_provider', { providerId: 'app-state', path });
  expect((await state()).data).toEqual({ count: 0, route: 'none', user: { name: 'Ada' } });
  expect((await state('user')).data).toEqual({ name: 'Ada' });
});

test('listeners and drags', async () => {
  const { listeners } = await neo.call('get_dom_event_listeners', { componentId: 'save-button' });
  expect(listeners).toContainEqual(expect.objectContaining({ event: 'click', handler: 'onClick' }));
  expect((await neo.call('get_dom_event_summary')).byComponent['save-button']).toBe(listeners.length);
  expect(await neo.call('get_drag_state')).toEqual({});

  const { x, y } = await neo.page.locator('#neo-grid-header-button-2').boundingBox();
  await neo.page.mouse.move(x + 40, y + 10);
  await neo.page.mouse.down();
  let offset = 40;
  await expect
    .poll(async () => {
      await neo.page.mouse.move(x + (offset += 6), y + 10);
      return (await neo.call('get_drag_trace')).count;
    })
    .toBe(1);
  await neo.page.mouse.up();
  await neo.call('get_drag_trace', { clear: true });
  expect(await neo.call('get_drag_trace')).toEqual({ count: 0, traces: [] });
});

test('classes, namespaces, config and the handbook', async () => {
  expect(await neo.call('check_namespace', { namespace: 'Fixture.Person' })).toEqual({ exists: true });
  expect(await neo.call('check_namespace', { namespace: 'Fixture.Pet' })).toEqual({ exists: false });
  expect((await neo.call('get_namespace_tree', { root: 'Fixture' })).tree.Person.type).toBe('class');
  expect((await neo.call('get_namespace_tree')).root).toBe('Neo');
  expect((await neo.call('manage_neo_config', { action: 'get' })).environment).toBe('development');
  const className = 'Fixture.MainController';
  expect((await neo.call('inspect_class', { className, detail: 'compact' })).methods).toContain('nextCount');
  expect((await neo.call('get_method_source', { className, methodName: 'nextCount' })).source).toContain(
    'count + 1',
  );
  expect((await neo.call('get_mcp_tool_handbook', { toolId: 'patch_code' })).handbook).toContain(
    'enableHotPatching',
  );
});

test('a missing target is an error, and leaves no noise in the console', async () => {
  const missing = {
    get_component_tree: { rootId: 'x' },
    query_component: { selector: {}, rootId: 'x' },
    query_vdom: { selector: {}, rootId: 'x' },
    inspect_component_render_tree: { type: 'vdom', rootId: 'x' },
    get_computed_styles: { componentId: 'x', variables: ['color'] },
    get_dom_rect: { componentIds: ['toolbar', 'x'] },
    highlight_component: { componentId: 'x' },
    get_instance_properties: { id: 'x', properties: ['text'] },
    set_instance_properties: { id: 'x', properties: { text: '' } },
    call_method: { id: 'toolbar', method: 'x' },
    inspect_store: { storeId: 'x' },
    get_record: { recordId: 'x' },
    inspect_state_provider: { providerId: 'app-state', path: 'x' },
    modify_state_provider: { providerId: 'x', data: { a: 1 } },
    simulate_event: { events: [{ targetId: 'x', type: 'click' }] },
    get_dom_event_listeners: { componentId: 'x' },
    get_route_history: { windowId: 'x' },
    set_route: { hash: '/home', windowId: 'x' },
    get_namespace_tree: { root: 'x' },
    inspect_class: { className: 'x' },
    get_method_source: { className: 'Fixture.Person', methodName: 'x' },
    patch_code: { className: 'x', methodName: 'x', source: 'x() {}' },
    revert_patch: {},
    create_component: { parentId: 'x', config: { ntype: 'button' } },
    create_instance: { ntype: 'x' },
    remove_component: { componentId: 'x' },
    observe_motion: { componentIds: ['x'] },
    verify_component_consistency: { componentId: 'x' },
    open_component_window: { componentId: 'x' },
    position_window: { windowId: 'x', x: 0, y: 0 },
    focus_window: { windowId: 'x' },
  };
  for (const [tool, args] of Object.entries(missing)) {
    expect.soft(await neo.fail(tool, args), tool).toMatchObject({ code: 'NOT_FOUND' });
  }
  const events = [{ targetId: 'save-button', type: 'click', windowId: 'x' }];
  expect((await neo.fail('simulate_event', { events })).error).toContain('windowId');
  expect((await neo.fail('explain_renders')).code).toBe('UNSUPPORTED');
  expect(await neo.call('get_console_logs', { type: 'error' })).toEqual([]);
});
