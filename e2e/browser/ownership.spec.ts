import { once } from 'node:events';
import { expect, test } from '@playwright/test';
import { effectOf } from '../../services/core/catalog/effects.ts';
import { SERVERS } from '../../services/core/catalog/tool-sets.ts';
import { postApi } from '../../services/testing/api.ts';
import { sampleOf } from '../../services/testing/sample-arguments.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { button } from './fixtures.ts';
import { shareOwners } from './owners.ts';

const world = shareOwners({ allow: ['code'], deny: ['external', 'destroy'] });

const TOOLS = SERVERS.flatMap(({ tools }) => tools);

/** The tools that come near tabs and are aimed at none. Each must list only what its caller may see. */
const UNAIMED = {
  'neural-link': [
    'healthcheck',
    'manage_connection',
    'get_worker_topology',
    'get_window_topology',
    'get_mcp_tool_handbook',
  ],
  browser: ['healthcheck', 'open_page', 'list_pages'],
  host: [
    'wait_for_approval',
    'get_activity',
    'get_server_logs',
    'run_script',
    'describe_tools',
    'export_test',
    'verify_test',
    'wait_for_note',
    'answer_note',
    'set_project',
  ],
};
const AIMED = TOOLS.filter(({ server, name }) => UNAIMED[server] && !UNAIMED[server].includes(name));

/** One valid call of each tool that is aimed at a tab. */
const callsAt = (tab) =>
  AIMED.map((tool) => {
    const key = tool.input.properties?.pageId ? 'pageId' : 'sessionId';
    const args = { ...sampleOf(tool.input), [key]: tab[key] };
    return { server: tool.server, name: tool.name, args, effect: effectOf(tool, args) };
  });

const codesOf = async (agent, calls) => {
  const codes = {};
  for (const { name, args } of calls) codes[name] = (await agent.fail(name, args)).code;
  return codes;
};
const all = (calls, code) => Object.fromEntries(calls.map(({ name }) => [name, code]));
const orders = (mark) => world.site.visits.filter((url) => url.endsWith(`ordered=${mark}`));
const started = (tool) =>
  expect.poll(() => world.host.journal.running().map((call) => call.tool)).toContain(tool);

/** All that an agent can learn without naming a tab: from every tool, each call in the journal, and /status. */
async function learnedBy(name: string): Promise<string> {
  const headers = { 'x-sightline-agent': name };
  const ask = async (path, args) => (await postApi(world.host, path, args, { headers })).body;
  const replies = [];
  for (const tool of TOOLS) {
    const noWait = tool.name === 'wait_for_note' && { timeoutMs: 0 };
    replies.push(await ask(`${tool.server}/${tool.name}`, { ...sampleOf(tool.input), ...noWait }));
  }
  const { entries } = await ask('host/get_activity', { limit: 10_000 });
  for (const agent of ['You', 'ada', 'bob'].filter((other) => other !== name)) {
    const theirs = entries.filter((entry) => entry.agent === agent).slice(-20);
    replies.push(theirs, await ask('host/export_test', { agent }));
    for (const { id } of theirs) replies.push(await ask('host/get_activity', { callId: id }));
  }
  const status = await fetch(new URL('/status', world.host.address.mcpUrl), {
    headers: { ...headers, authorization: `Bearer ${world.host.address.token}` },
  });
  return JSON.stringify([replies, await status.json()]);
}

test("no tool reaches the person's tab or another agent's, by any way in", async () => {
  const { host, ada, bob, person, account, dialBridge } = world;
  const tabs = [
    await person.call('open_page', account('grace')),
    await bob.call('open_page', account('bob')),
  ];
  const neo = await dialBridge('ada');
  for (const tab of tabs) {
    const calls = callsAt(tab);
    const refused = all(calls, 'FORBIDDEN');
    expect(await codesOf(ada, calls)).toEqual(refused);

    const api = { fail: async (name, args) => (await postApi(host, `all/${name}`, args)).body };
    expect(await codesOf(api, calls)).toEqual(refused);

    const code = `const codes = {};
      for (const { name, args } of ${JSON.stringify(calls)}) codes[name] = await tools[name](args).catch((error) => error.code);
      return codes;`;
    expect((await ada.call('run_script', { code })).result).toEqual(refused);

    const onBridge = calls.filter(({ server }) => server === 'neural-link');
    const bridge = { fail: async (name, args) => (await neo.send(tab.sessionId, name, args)).error.data };
    expect(await codesOf(bridge, onBridge)).toEqual(all(onBridge, 'FORBIDDEN'));

    const [windowId] = host.bridge.sessions.find(tab.sessionId).windows.keys();
    expect((await ada.fail('get_route_history', { windowId })).code).toBe('FORBIDDEN');
    expect(JSON.stringify(await ada.call('get_activity', { agent: 'ada', limit: 1 }))).not.toContain('127.0');
  }
  expect(await bob.call('take_snapshot')).toContain('Account of bob');
  neo.close();
});

test("no tool, stream or bridge tells of another's tab, also after it has reloaded or closed", async () => {
  const { host, ada, bob, person, account, site, follow, dialBridge } = world;
  const streams = [await follow('console', 'ada'), await follow('activity', 'ada')];
  const neo = await dialBridge('ada');
  const first = await person.call('open_page', account('zanzibar'));
  await person.call('fill', { target: { name: 'Note' }, value: 'zanzibar' });
  const reloaded = await person.call('navigate_page', { action: 'reload' });
  const bobs = await bob.call('open_page', account('zanzibar'));
  await bob.call('run_script', { code: 'return [await tools.take_snapshot(), "zanzibar"]' });
  await bob.call('get_worker_topology');
  await bob.call('export_test');
  await bob.call('get_activity', { agent: 'bob' });
  await bob.fail('fill', { value: 'zanzibar' });

  const secrets = new RegExp(
    `zanzibar|:${site.port}|${first.sessionId}|${reloaded.sessionId}|${bobs.sessionId}`,
  );
  expect(await learnedBy('ada')).not.toMatch(secrets);

  // An app in the developer's own browser is open to all, and is the default although two tabs are open.
  const outside = await connectApp(host, { origin: site.url('') });
  await expect.poll(() => ada.call('get_worker_topology')).toMatchObject([{ sessionId: outside.id }]);
  outside.send({ method: 'console_log', params: { type: 'log', message: 'From outside', timestamp: 1 } });
  await bob.call('call_method', { sessionId: outside.id, id: 'cart', method: 'openToAll' });
  expect(await ada.call('get_console_logs')).toMatchObject([{ message: 'From outside' }]);
  const heard = () => [...streams.map(({ text }) => text), JSON.stringify(neo.frames)];
  await expect
    .poll(heard)
    .toEqual(['From outside', 'openToAll', 'From outside'].map((text) => expect.stringContaining(text)));
  expect(heard().join()).not.toMatch(new RegExp(`zanzibar|${reloaded.sessionId}|${bobs.sessionId}`));

  await bob.call('close_page');
  for (const { sessionId } of [first, reloaded, bobs])
    expect((await ada.fail('get_console_logs', { sessionId })).code).toBe('FORBIDDEN');
  expect(JSON.stringify(await bob.call('get_console_logs', { sessionId: bobs.sessionId }))).toContain(
    'zanzibar',
  );
  expect((await person.call('export_test', { agent: 'bob' })).code).toContain('zanzibar');
  for (const opened of [...streams, neo, outside]) opened.close();
});

test('a hand-over gives the page, and none of its earlier traffic, console lines or sites', async () => {
  const { ada, person, account, site, dialBridge } = world;
  const away = site.url('/me', 'outside.test');
  const first = await person.call('open_page', { url: away });
  await person.call('navigate_page', account('zanzibar'));
  const [earlier] = (await person.call('list_network_requests')).requests;
  const tab = await person.call('navigate_page', account('grace'));
  await person.handTo(tab, 'ada');

  expect(await ada.call('take_snapshot')).toContain('Account of grace');
  expect(await ada.call('list_network_requests')).toEqual({ total: 0, requests: [] });
  expect((await ada.fail('get_network_request', { requestId: earlier.requestId })).code).toBe('NOT_FOUND');
  for (const { sessionId } of [first, tab])
    expect(await ada.call('get_console_logs', { sessionId })).toEqual([]);
  expect((await ada.fail('navigate_page', { url: away })).code).toBe('DENIED');
  const neo = await dialBridge('ada');
  await neo.send(tab.sessionId, 'get_console_logs');
  expect(JSON.stringify([neo.frames, await ada.call('get_worker_topology')])).not.toContain('Loaded for');

  await ada.call('navigate_page', { action: 'reload' });
  expect(await ada.call('get_console_logs', { filter: 'Loaded' })).toHaveLength(1);
  expect((await ada.call('list_network_requests', { url: 'loaded=' })).total).toBe(1);
  neo.close();
});

test('after Take over, every tool but a read is refused, in the tab and in its popups', async () => {
  const { ada, person, account } = world;
  const tab = await ada.call('open_page', account('ada'));
  const [popup] = (await ada.call('click', button('Popup'))).popups;
  await ada.call('click', { pageId: popup.pageId, ...button('Popup') });
  const tabs = (await ada.call('list_pages')).pages;
  expect(tabs).toHaveLength(3);

  person.takeOver(tab);
  for (const one of tabs) {
    const actions = callsAt(one).filter(({ effect }) => effect !== 'read');
    expect(await codesOf(ada, actions)).toEqual(all(actions, 'PAUSED'));
    expect(await ada.call('take_snapshot', { pageId: one.pageId })).toContain('Account of ada');
  }

  const [own] = (await person.call('click', { pageId: tab.pageId, ...button('Popup') })).popups;
  person.takeOver(tab, false);
  expect((await ada.call('list_pages')).pages).toHaveLength(3);
  expect((await ada.fail('take_snapshot', { pageId: own.pageId })).code).toBe('FORBIDDEN');
  expect((await ada.call('click', { pageId: popup.pageId, ...button('Order') })).requests).toHaveLength(1);
});

test('after Take back, every tool is refused, and nothing of the agent is left on the tab', async () => {
  const { ada, bob, person, account, follow, dialBridge } = world;
  const spare = await ada.call('open_page', account('spare'));
  const tab = await person.call('open_page', account('grace'));
  await person.handTo(tab, 'ada');
  await ada.call('click', button('Popup'));
  const [, , popup] = (await ada.call('list_pages')).pages;
  await ada.call('begin_transaction');
  await ada.call('emulate', {
    colorScheme: 'dark',
    permissions: ['notifications'],
    mocks: [{ url: '/api/slow', body: 'mocked' }],
  });
  const [lines, neo] = [await follow('console', 'ada'), await dialBridge('ada')];

  await person.takeBack(tab);
  for (const one of [tab, popup]) expect(await codesOf(ada, callsAt(one))).toEqual(all(AIMED, 'FORBIDDEN'));
  // A call that names no page was meant for the one that is gone, and must not land on another.
  expect(await codesOf(ada, callsAt({}))).toEqual(all(AIMED, 'FORBIDDEN'));
  expect((await ada.call('list_pages')).pages).toMatchObject([{ pageId: spare.pageId }]);
  expect(neo.frames).toContainEqual({ type: 'app_disconnected', appWorkerId: tab.sessionId });

  const state = `Promise.all([fetch('/api/slow').then((reply) => reply.text()), matchMedia('(prefers-color-scheme: dark)').matches, navigator.permissions.query({ name: 'notifications' }).then(({ state }) => state)])`;
  expect(await person.evaluate(tab, state)).toEqual(['ok', false, 'denied']);
  await person.evaluate(tab, `console.error('typed zanzibar'), fetch('/api/slow?zanzibar').then(() => 0)`);
  await ada.call('evaluate', { pageId: spare.pageId, expression: `console.log('Still mine')` });
  await expect.poll(() => lines.text).toContain('Still mine');

  await person.handTo(tab, 'ada');
  expect((await ada.call('list_transactions')).open).toBeUndefined();
  for (const tool of ['get_console_logs', 'list_network_requests', 'get_worker_topology'])
    expect(JSON.stringify(await ada.call(tool))).not.toContain('zanzibar');
  await person.handTo(tab, 'bob');
  expect(await bob.call('take_snapshot')).toContain('Account of grace');
  expect([await learnedBy('ada'), lines.text, JSON.stringify(neo.frames)].join()).not.toContain(
    'typed zanzibar',
  );
  expect((await ada.fail('take_snapshot', { pageId: popup.pageId })).code).toBe('FORBIDDEN');
  for (const opened of [lines, neo]) opened.close();
});

for (const [way, code] of [
  ['takeOver', 'PAUSED'],
  ['takeBack', 'FORBIDDEN'],
]) {
  test(`${way} stops the calls that are under way, queued or waiting for approval`, async () => {
    const { host, ada, person, account, pages } = world;
    const tab = await ada.call('open_page', account(way));
    const idleCall = { signal: new AbortController().signal } as any;
    const queueEmptied = () => pages.find(tab.pageId).action.enqueue(idleCall, async () => undefined);
    const stopped = async (...calls) => {
      await person[way](tab);
      for (const call of calls) expect(await call).toMatchObject({ code });
      await person.handTo(tab, 'ada');
      person.takeOver(tab, false);
    };

    // The page is told when its timer is set, and when it has run.
    const events = [
      { targetId: 'card', type: 'pointerdown' },
      { targetId: 'order', type: 'click', delay: 2000 },
    ];
    const simulating = ada.fail('simulate_event', { events });
    await once(host.bridge.console, 'line');
    await stopped(simulating);
    await person.evaluate(tab, 'new Promise((done) => setTimeout(done, 2000))');

    host.policy.setRule({ effect: 'interact', verdict: 'ask' });
    const held = ada.fail('click', button('Order'));
    await host.nextRequest();
    await stopped(held);
    expect(host.approvals.list()).toEqual([]);
    host.policy.setRule({ effect: 'interact' });

    const script = `await tools.hover(${JSON.stringify(button('Order'))});
      for (;;) await tools.wait_for({ target: { text: 'Never' }, timeoutMs: 20000 }).catch(() => 0);`;
    const scripting = ada.fail('run_script', { code: script });
    await started('wait_for');
    await stopped(scripting);

    await person.evaluate(tab, 'seen.length = 0');
    const dragging = ada.fail('drag', { target: { css: '#card' }, to: { css: '#bin' } });
    await once(host.bridge.console, 'line');
    await stopped(dragging);
    await queueEmptied();
    expect(await person.evaluate(tab, 'seen')).toEqual(['pointerdown']);

    const typing = ada.fail('type_text', { target: { name: 'Note' }, text: 'x'.repeat(500) });
    const typed = () => person.evaluate(tab, `document.querySelector('input').value.length`);
    await expect.poll(typed, { intervals: [10] }).toBeGreaterThan(0);
    await stopped(typing);
    await queueEmptied();
    expect(await typed()).toBeLessThan(500);

    const slow = ada.fail('click', button('Slow'));
    await expect.poll(() => world.site.visits.at(-1)).toContain('/api/never');
    const queued = ada.fail('click', button('Order'));
    await expect.poll(() => host.journal.running()).toHaveLength(2);
    await stopped(slow, queued);
    await ada.call('hover', button('Order'));
    expect(orders(way)).toEqual([]);
  });
}

test('a read that is under way goes on after Take over, and stops at Take back', async () => {
  const { ada, person, account } = world;
  const tab = await ada.call('open_page', account('ada'));
  const waitFor = (text) => ({ target: { text }, timeoutMs: 30_000 });
  const waiting = ada.call('wait_for', waitFor('Signed in'));
  await started('wait_for');
  person.takeOver(tab);
  await person.evaluate(tab, `bin.textContent = 'Signed in'`);
  expect(await waiting).toHaveProperty('ref');

  const prying = ada.fail('wait_for', waitFor('Private'));
  await started('wait_for');
  await person.takeBack(tab);
  expect((await prying).error).toBe(`The page ${tab.pageId} belongs to the person, so wait_for was stopped.`);
});

test('a call that waited for approval with no page does not act on one that came meanwhile', async () => {
  const { host, ada, person, account } = world;
  host.policy.setRule({ effect: 'interact', verdict: 'ask' });
  const held = ada.fail('click', button('Order'));
  const { id } = await host.nextRequest();
  await person.handTo(await person.call('open_page', account('late')), 'ada');
  host.approvals.decide(id, { approved: true });
  expect((await held).code).toBe('NOT_FOUND');
  expect(orders('late')).toEqual([]);
});
