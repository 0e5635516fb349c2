import { textOf } from '../../services/testing/mcp-client.ts';
import { expect, shareWorld, test } from './fixtures.ts';

const neo = shareWorld();
const NEXT_COUNT = { className: 'Fixture.MainController', methodName: 'nextCount' };
const save = () => neo.page.locator('#save-button');
const status = () => neo.page.locator('#status-label');
const toolbarIds = () => neo.page.locator('#toolbar > *').evaluateAll((nodes) => nodes.map(({ id }) => id));
const state = async () => (await neo.call('inspect_state_provider', { providerId: 'app-state' })).data;
const modify = (data) => neo.call('modify_state_provider', { providerId: 'app-state', data });
const nextCount = async () =>
  (await neo.call('call_method', { id: 'main-controller', method: 'nextCount', args: [1] })).result;

test.afterEach(() => neo.host.servers['neural-link'].history.undoAllBy('ada'));

test('a bold new title, and its undo', async () => {
  const { components } = await neo.call('query_component', { selector: { text: 'Open window' } });
  const title = neo.page.locator('#window-button');
  const weight = await title.evaluate((node) => getComputedStyle(node).fontWeight);
  expect(await neo.set(components[0].id, { text: 'Welcome Back', style: { fontWeight: 'bold' } })).toEqual({
    success: true,
  });
  await expect(title).toHaveText('Welcome Back');
  await expect(title).toHaveCSS('font-weight', '700');

  expect(await neo.call('undo')).toMatchObject({ undone: true, reverted: 1 });
  await expect(title).toHaveText('Open window');
  await expect(title).toHaveCSS('font-weight', weight);
  expect(await neo.call('redo')).toMatchObject({ redone: true, reapplied: 1 });
  await expect(title).toHaveCSS('font-weight', '700');
  expect(await neo.call('redo')).toEqual({ redone: false, reason: 'nothing-to-redo' });
});

test('a path writes into its config, and a layout comes back', async () => {
  await neo.set('save-button', { 'style.color': 'red', 'style.width': '90px' });
  expect(await neo.read('save-button', 'style')).toEqual({ color: 'red', width: '90px' });
  await neo.set('toolbar', { layout: { ntype: 'vbox' } });
  await expect(neo.page.locator('#toolbar')).toHaveCSS('flex-direction', 'column');
  expect((await neo.call('undo')).undone).toBe(true);
  await expect(neo.page.locator('#toolbar')).toHaveCSS('flex-direction', 'row');
});

test('a write that does nothing says so', async () => {
  expect((await neo.set('toolbar', { titel: 'x' })).note).toContain('had no titel');
  const refused = await neo.fail('set_instance_properties', {
    id: 'save-button',
    properties: { iconPosition: 'nowhere' },
  });
  expect(refused.error).toContain('kept its iconPosition');
  const bound = await neo.fail('set_instance_properties', { id: 'status-label', properties: { text: 'x' } });
  expect(bound.hint).toContain('modify_state_provider');
  expect(await neo.set('save-button', { text: 'Save' })).toEqual({ success: true });
});

test('state is written and restored, also where its shape changes', async () => {
  const before = await state();
  expect((await modify({ user: { name: 'Grace' }, 'flags.beta': true })).note).toContain('had no flags.beta');
  await expect(status()).toContainText('Grace');
  // The label's binding throws on this, after the value is in.
  const halfDone = await neo.fail('modify_state_provider', { providerId: 'app-state', data: { user: null } });
  expect(halfDone.error).toContain('user had changed');
  await neo.call('undo');
  expect((await state()).user).toEqual({ name: 'Grace' });
  await neo.call('undo');
  expect(await state()).toEqual({ ...before, flags: { beta: null } });
});

test('routes', async () => {
  expect(await neo.call('set_route', { hash: '/people/3' })).toEqual({ status: 'ok', hash: '/people/3' });
  await expect(status()).toContainText('person 3');
  await neo.call('set_route', { hash: '#/home' });
  expect((await neo.call('get_route_history')).history.map(({ hashString }) => hashString)).toEqual([
    '/home',
    '/people/3',
  ]);
  await neo.call('undo');
  await expect(neo.page).toHaveURL(/#\/people\/3$/);
});

test('events click and type', async () => {
  const { count } = await state();
  const events = [
    { targetId: 'save-button', type: 'click' },
    { targetId: 'name-field', type: 'input', options: { value: 'Lin' } },
  ];
  expect(await neo.call('simulate_event', { events })).toBe(true);
  await expect(status()).toContainText(`Lin | saved ${count + 1}`);
  expect(await neo.call('get_console_logs', { filter: 'FIXTURE: saved' })).toMatchObject([{ type: 'log' }]);
});

test('a highlight goes away, and takes no write with it', async () => {
  await neo.call('highlight_component', { componentId: 'save-button', options: { duration: 60_000 } });
  await expect(save()).toHaveCSS('outline-style', 'solid');
  await neo.set('save-button', { style: { color: 'rgb(1, 2, 3)' } });
  await neo.call('highlight_component', { componentId: 'save-button', options: { duration: 50 } });
  await expect(save()).not.toHaveAttribute('style', /outline/);
  await expect(save()).toHaveCSS('color', 'rgb(1, 2, 3)');
});

test('patch_code takes what get_method_source gives, and can be undone and reverted', async () => {
  const { source } = await neo.call('get_method_source', NEXT_COUNT);
  expect(await neo.call('patch_code', { ...NEXT_COUNT, source: source.replace('+ 1', '+ 10') })).toEqual({
    success: true,
  });
  const { count } = await state();
  await save().click();
  await expect(status()).toContainText(`saved ${count + 10}`);

  for (const other of [
    'function (n) { return n + 20; };',
    'n => n + 20 // more',
    '// why\nasync nextCount(n) { return n + 20 }',
  ]) {
    await neo.call('patch_code', { ...NEXT_COUNT, source: other });
    expect(await nextCount()).toBe(21);
    await neo.call('undo');
    expect(await nextCount()).toBe(11);
  }
  for (const broken of ['nextCount( {', '42'])
    await neo.fail('patch_code', { ...NEXT_COUNT, source: broken });
  expect(await nextCount()).toBe(11);
  await neo.call('revert_patch');
  expect((await neo.call('get_method_source', NEXT_COUNT)).source).toBe(source);
  expect(await neo.read('main-controller', 'nextCount.$isPatched')).toBeUndefined();
});

test('while code is denied, a patch can be undone but not redone', async () => {
  await neo.call('patch_code', { ...NEXT_COUNT, source: '(n) => n + 30' });
  neo.host.policy.setRule({ effect: 'code', agent: 'ada', verdict: 'deny' });
  expect((await neo.call('undo')).undone).toBe(true);
  expect((await neo.fail('redo')).code).toBe('DENIED');
  neo.host.policy.setRule({ effect: 'code', agent: 'ada' });
  expect(await nextCount()).toBe(2);
  await neo.call('redo');
  expect(await nextCount()).toBe(31);
  await neo.call('revert_patch');
});

test('components are created, removed and brought back alive', async () => {
  const config = { ntype: 'button', id: 'extra', text: 'Extra' };
  expect((await neo.call('create_component', { parentId: 'toolbar', config })).result.id).toBe('extra');
  expect((await neo.fail('create_component', { parentId: 'toolbar', config })).code).toBe('CONFLICT');
  await expect.poll(toolbarIds).toContain('extra');
  await neo.call('undo');
  await expect.poll(toolbarIds).not.toContain('extra');
  await neo.call('redo');
  await expect.poll(toolbarIds).toContain('extra');
  await neo.call('undo');
  expect(await neo.call('create_instance', { parentId: 'toolbar', config })).toEqual({
    id: 'extra',
    className: 'Neo.button.Base',
    parentId: 'toolbar',
  });

  expect(await neo.call('remove_component', { componentId: 'toolbar' })).toEqual({});
  await expect(save()).toHaveCount(0);
  expect((await neo.call('query_component', { selector: { text: 'Save' } })).components).toEqual([]);
  expect((await neo.fail('get_instance_properties', { id: 'save-button', properties: ['text'] })).code).toBe(
    'NOT_FOUND',
  );
  await neo.call('undo');
  await expect.poll(toolbarIds).toEqual(['save-button', 'window-button', 'status-label', 'extra']);
  expect((await neo.call('get_component_tree')).tree.items[0].id).toBe('toolbar');
  await modify({ count: 99 });
  await save().click();
  await expect(status()).toContainText('saved 100');
});

test('an instance outside the tree is created and destroyed', async () => {
  const { id } = await neo.call('create_instance', {
    className: 'Neo.data.Store',
    config: { model: { fields: [{ name: 'id' }] }, data: [{ id: 7 }] },
  });
  expect((await neo.fail('get_record', { recordId: 7 })).error).toContain(id);
  await neo.call('undo');
  expect((await neo.call('list_stores')).stores).toHaveLength(1);
});

test('config is set, but not the opt-in to hot patching', async () => {
  expect(await neo.call('manage_neo_config', { action: 'set', config: { greeting: 'hi' } })).toEqual({
    status: 'ok',
  });
  expect((await neo.call('manage_neo_config', { action: 'get' })).greeting).toBe('hi');
  expect(
    (await neo.fail('manage_neo_config', { action: 'set', config: { enableHotPatching: true } })).code,
  ).toBe('FORBIDDEN');
});

test('no other tool reaches code or config', async () => {
  const idOf = async (className) =>
    (await neo.call('find_instances', { selector: { className }, returnProperties: ['id'] })).instances[0].id;
  const [runtime, worker] = [await idOf('Neo.ai.client.RuntimeService'), await idOf('Neo.worker.App')];
  const patch = { ...NEXT_COUNT, source: '() => 0' };
  const attempts: [string, object][] = [
    ['call_method', { id: runtime, method: 'patchCode', args: [patch] }],
    ['call_method', { id: runtime, method: 'client.handleRequest', args: ['patch_code', patch] }],
    ['call_method', { id: worker, method: 'setGlobalConfig', args: [{}] }],
    ['call_method', { id: await idOf('Neo.manager.Instance'), method: 'items.0.constructor.constructor' }],
    ['set_instance_properties', { id: runtime, properties: { client: null } }],
    [
      'set_instance_properties',
      { id: 'status-label', properties: { html: '<img src=x onerror="alert(1)">' } },
    ],
    ['create_component', { parentId: 'toolbar', config: { vdom: { tag: 'script', text: 'alert(1)' } } }],
    ['highlight_component', { componentId: 'toolbar', options: { color: 'red" onpointerover="alert(1)' } }],
  ];
  for (const [tool, args] of attempts)
    expect.soft((await neo.fail(tool, args)).code, JSON.stringify(args)).toBe('FORBIDDEN');
  expect(await nextCount()).toBe(2);
  await neo.set('save-button', { text: '<img src=x onerror="alert(1)">' });
  await expect(save()).toHaveText('<img src=x onerror="alert(1)">');
});

test('markup that would run is refused wherever a write holds it, and look-alikes are not', async () => {
  const image = '<img src=x onerror="alert(1)">';
  for (const properties of [
    { html: [image] },
    { html: ['<img src=x', ' onerror=alert(1)>'] },
    { html: '<img alt="<" src=x onerror=alert(1)>' },
    { html: '<a href="&#106;ava&Tab;script&colon;alert(1)">x</a>' },
    { url: ' java\nscript:alert(1)' },
    { cls: ['a" onpointerover="alert(1)'] },
    { 'vdom.onanimationstart': 'alert(1)' },
    { vdom: { cn: [{ onPointerEnter: ['alert(1)'] }] } },
    { vdom: { cn: [{ 'x onfocus': 'alert(1)' }] } },
    { vdom: { cn: [{ tag: 'img src=x onerror=alert(1)' }] } },
    { vdom: { cn: [{ tag: 'button', formaction: 'javascript:alert(1)' }] } },
  ]) {
    const reply = await neo.raw('set_instance_properties', { id: 'window-button', properties });
    expect.soft(textOf(reply), JSON.stringify(properties)).toContain('FORBIDDEN');
  }
  for (const data of [{ user: { name: image } }, { text: image }, { rows: [[image]] }]) {
    const reply = await neo.raw('modify_state_provider', { providerId: 'app-state', data });
    expect.soft(textOf(reply), JSON.stringify(data)).toContain('FORBIDDEN');
  }
  const user = { name: '<b>Ada</b>', online: 'yes', book: 'JavaScript: The Good Parts', sum: '0 < one = 1' };
  await modify({ user });
  expect((await state()).user).toEqual(user);
});
