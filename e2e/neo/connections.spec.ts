import { countTokens } from '../../bench/support/tokens.ts';
import { textOf } from '../../services/testing/mcp-client.ts';
import { connectNeoServer } from '../support/neo-server.ts';
import { expect, shareWorld, test } from './fixtures.ts';

const NEXT_COUNT = { className: 'Fixture.MainController', methodName: 'nextCount' };

test.describe('a SharedWorker', () => {
  const neo = shareWorld({ shared: true });

  test('has several windows, which come back after a reconnect', async () => {
    const [popup] = await Promise.all([
      neo.page.context().waitForEvent('page'),
      neo.page.locator('#window-button').click(),
    ]);
    await popup.locator('#save-button-2').waitFor();
    const windows = await neo.call('get_window_topology');
    expect(windows).toHaveLength(2);
    expect((await neo.call('get_component_tree', { depth: 1 })).tree.items.map(({ id }) => id)).toEqual([
      'viewport',
      'viewport-2',
    ]);

    const { styles } = await neo.call('get_computed_styles', {
      componentId: 'save-button-2',
      variables: ['cursor'],
    });
    expect(styles).toEqual({ cursor: 'pointer' });
    await neo.call('simulate_event', { events: [{ targetId: 'save-button-2', type: 'click' }] });
    await expect(popup.locator('#status-label-2')).toContainText('saved 1');
    const { windowId } = windows[1];
    await neo.call('set_route', { hash: '/home', windowId });
    await expect(popup).toHaveURL(/#\/home$/);
    expect(await neo.call('focus_window', { windowId })).toEqual({ success: true, windowId });

    await neo.call('manage_connection', { action: 'stop' });
    await neo.call('manage_connection', { action: 'start' });
    await expect
      .poll(() => neo.call('get_window_topology'))
      .toMatchObject(windows.map(({ windowId, sessionId }) => ({ windowId, sessionId })));
    expect(await neo.call('get_worker_topology')).toMatchObject([{ isSharedWorker: true }]);
    expect(await neo.read('save-button', 'text')).toBe('Save');

    await popup.close({ runBeforeUnload: true });
    await expect.poll(() => neo.call('get_window_topology')).toHaveLength(1);
    expect((await neo.call('get_component_tree', { depth: 1 })).tree.id).toBe('viewport');
  });
});

test.describe('a dashboard', () => {
  const neo = shareWorld({
    shared: true,
    ready: 'Line 299',
    config: { appPath: 'apps/fixture/dashboard.mjs' },
  });
  const invoke = async (method) => (await neo.call('call_method', { id: 'widget', method })).result;

  test('a large tree is folded to fit, and says what it hides', async () => {
    const text = textOf(await neo.raw('get_component_tree'));
    expect(countTokens(text)).toBeLessThanOrEqual(2000);
    expect(JSON.parse(text).tree.items[1]).toMatchObject({
      id: 'list',
      moreItems: { 'Neo.component.Base': 298 },
    });
  });

  test('a singleton is patched, and gets back the original with its module scope', async () => {
    await neo.call('patch_code', {
      className: 'Fixture.Prices',
      methodName: 'format',
      source: 'format(n) { return `$${n}` }',
    });
    expect(await invoke('price')).toBe('$5');
    await neo.call('undo');
    expect(await invoke('price')).toBe('5 EUR');
  });

  test('a patch may call super, and is warned of names that it cannot see', async () => {
    const toJson = { className: 'Fixture.PriceButton', methodName: 'toJSON' };
    const { source } = await neo.call('get_method_source', toJson);
    expect(await neo.call('patch_code', { ...toJson, source: source.replace('1', '2') })).toEqual({
      success: true,
    });
    expect(await invoke('toJSON')).toMatchObject({ text: 'Widget', version: 2 });
    const price = { className: 'Fixture.PriceButton', methodName: 'price' };
    const patched = await neo.call('patch_code', {
      ...price,
      source: 'price() { const n = Math.abs(6); return Prices.format(n) }',
    });
    expect(patched.note).toMatch(/^Prices is not/);
    await neo.call('revert_patch', price);
  });

  test('a password is masked', async () => {
    expect(await neo.read('pin', 'value')).toMatch(/^\[masked:/);
    await neo.set('pin', { value: 'battery staple' });
    expect(JSON.stringify(await neo.call('get_activity'))).not.toContain('battery staple');
  });

  test('a write over a function says that it cannot be undone', async () => {
    expect((await neo.set('widget', { handler: 'onOther' })).note).toContain('cannot be undone');
    expect(await neo.call('undo')).toMatchObject({
      undone: false,
      reason: expect.stringContaining('Function'),
    });
  });

  test('a path does not cost its siblings what JSON cannot carry', async () => {
    const reply = await neo.raw('set_instance_properties', {
      id: 'widget',
      properties: { 'offer.amount': 6 },
    });
    expect([await invoke('offer.label'), await invoke('offer.until.getTime')]).toEqual(['Sale', 0]);
    expect(textOf(reply)).toContain('pass all of offer');
  });

  test('a widget gets its own window, which can be moved', async () => {
    const [popup, opened] = await Promise.all([
      neo.page.context().waitForEvent('page'),
      neo.call('open_component_window', {
        componentId: 'widget',
        rect: { x: 0, y: 0, width: 400, height: 300 },
      }),
    ]);
    expect(opened).toMatchObject({ success: true, dashboardId: 'dashboard' });
    await expect(popup.locator('#widget')).toBeVisible();
    const [main, { windowId }] = await neo.call('get_window_topology');
    const moved = await neo.call('position_window', { windowId, x: 120, y: 90 });
    expect([moved.x, moved.y]).toEqual(await popup.evaluate(() => [screenX, screenY]));
    expect((await neo.fail('position_window', { windowId: main.windowId, x: 77, y: 77 })).error).toContain(
      'did not move',
    );
  });
});

test.describe('an app that has not opted in to patches', () => {
  const neo = shareWorld({ config: { enableHotPatching: false }, host: { allow: [] } });

  test('refuses one without asking the person', async () => {
    expect((await neo.fail('patch_code', { ...NEXT_COUNT, source: '() => 0' })).hint).toContain(
      'enableHotPatching',
    );
  });

  test("serves Neo.mjs's own MCP server, through the pipeline", async () => {
    const stock = await connectNeoServer(neo.host.address.bridgeUrl, neo.host.address.token);
    const call = async (tool, args?) => JSON.parse(textOf(await stock.raw(tool, args)));
    await expect.poll(async () => textOf(await stock.raw('get_window_topology'))).toContain('Fixture');

    await call('set_instance_properties', { id: 'save-button', properties: { text: 'Stock' } });
    await call('create_component', { parentId: 'toolbar', config: { ntype: 'button', text: 'Made' } });
    await expect(neo.page.locator('#toolbar')).toContainText(/Stock.*Made/);
    expect([(await call('undo')).undone, (await call('undo')).undone]).toEqual([true, true]);
    expect(
      await call('inspect_component_render_tree', { type: 'both', rootId: 'save-button' }),
    ).toHaveProperty('vnode');

    const denied = stock.raw('call_method', { id: 'save-button', method: 'hide' });
    neo.host.approvals.decide((await neo.host.nextRequest()).id, { approved: false, reason: 'Not now' });
    expect(textOf(await denied)).toContain('Not now');
    const { entries } = await neo.call('get_activity', { tool: 'call_method' });
    expect(entries).toMatchObject([{ agent: expect.stringMatching(/^agent-/), decision: 'denied' }]);
    await stock.close();
  });

  test('keeps its console across a reload, whose reply names the new session', async () => {
    await neo.page.locator('#save-button').click();
    await expect.poll(() => neo.call('get_console_logs', { filter: 'saved' })).toHaveLength(1);
    const [old] = await neo.call('get_worker_topology');
    const { status, sessionId } = await neo.call('reload_page');
    expect(status).toBe('reloading');
    expect(await neo.call('get_console_logs', { filter: 'saved' })).toHaveLength(1);
    const stale = await neo.fail('list_stores', { sessionId: old.sessionId });
    expect(stale).toMatchObject({ code: 'NO_SESSION', hint: expect.stringContaining(sessionId ?? '') });
  });
});

test.describe('Neo.mjs 11', () => {
  const neo = shareWorld({ neo: 'neo.mjs-11', ready: 'Save' });

  test('reads, writes, patches and undoes', async () => {
    expect((await neo.call('get_component_tree')).tree.items[0].items).toHaveLength(3);
    expect(await neo.read('people-grid', 'store.count')).toBe(20);
    expect((await neo.call('get_record', { recordId: '3' })).name).toBe('Person 3');
    expect((await neo.call('find_instances', { selector: { ntype: 'store' } })).instances).toHaveLength(1);
    expect(
      (await neo.call('get_computed_styles', { componentId: 'toolbar', variables: ['flexDirection'] })).styles
        .flexDirection,
    ).toBe('row');
    await neo.call('highlight_component', { componentId: 'save-button', options: { duration: 300 } });
    await expect(neo.page.locator('#save-button')).not.toHaveAttribute('style', /outline/);

    await neo.call('begin_transaction');
    await neo.set('save-button', { text: 'Old' });
    await neo.call('modify_state_provider', { providerId: 'app-state', data: { user: { name: 'Grace' } } });
    await neo.call('patch_code', { ...NEXT_COUNT, source: 'nextCount() { return 50 }' });
    await neo.call('simulate_event', { events: [{ targetId: 'save-button', type: 'click' }] });
    await expect(neo.page.locator('#toolbar')).toContainText(/Old.*Grace \| saved 50/);
    expect(await neo.call('abort_transaction')).toMatchObject({ reverted: 3 });
    await neo.page.locator('#save-button').click();
    await expect(neo.page.locator('#toolbar')).toContainText(/Save.*Ada \| saved 51/);
  });

  test('says which version a newer tool needs', async () => {
    const needs: [string, string, object][] = [
      ['12.1', 'call_method', { id: 'toolbar', method: 'hide' }],
      ['12.1', 'check_namespace', { namespace: 'Neo' }],
      ['12.1', 'manage_neo_config', { action: 'get' }],
      ['12.1', 'remove_component', { componentId: 'save-button' }],
      ['13.1', 'create_instance', { ntype: 'button' }],
      ['13.1', 'observe_motion', { componentIds: ['toolbar'] }],
      ['13.1', 'verify_component_consistency', { componentId: 'toolbar' }],
      ['13.1', 'get_drag_trace', {}],
      ['13.1', 'open_component_window', { componentId: 'toolbar' }],
    ];
    for (const [version, tool, args] of needs) {
      expect.soft((await neo.fail(tool, args)).error).toContain(`${tool} needs Neo.mjs ${version}`);
    }
  });
});
