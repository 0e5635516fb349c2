import { expect, test } from '@playwright/test';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { serveNeoApp } from '../apps/neo/serve.ts';
import { serveCopy } from '../patching/apps.ts';
import { launchChromium } from '../support/control-center.ts';
import { shareOwners } from './owners.ts';

const world = shareOwners({ allow: ['code'] });

const sessionsOf = async (agent) =>
  (await agent.call('get_worker_topology')).map(({ sessionId }) => sessionId);

test("a script that dials the bridge from the person's tab is the person's", async () => {
  const { host, ada, person, account, dialBridge } = world;
  const neo = await dialBridge('ada');
  const tab = await person.call('open_page', account('grace'));
  const dial = (id) => `new WebSocket('${host.address.bridgeUrl}?appWorkerId=${id}&appName=Dialled')`;
  await person.evaluate(tab, `void ${dial('page')}`);
  await person.evaluate(
    tab,
    `void new Worker(URL.createObjectURL(new Blob([${JSON.stringify(dial('worker'))}])))`,
  );
  for (const sessionId of ['page', 'worker']) {
    await expect.poll(() => host.bridge.sessions.find(sessionId)?.placement.isCertain).toBe(true);
    expect((await ada.fail('get_console_logs', { sessionId })).code).toBe('FORBIDDEN');
  }
  expect(JSON.stringify(neo.frames)).not.toContain('Dialled');
  await expect(connectApp(host, { id: tab.sessionId, origin: world.site.url('') })).rejects.toThrow('403');
  await person.handTo(tab, 'ada');
  expect((await sessionsOf(ada)).sort()).toEqual([tab.sessionId, 'page', 'worker'].sort());
  neo.close();
});

for (const kind of ['url', 'sharedUrl']) {
  test(`a Neo.mjs worker belongs to the owner of its windows (${kind})`, async () => {
    test.slow();
    const { host, ada, bob, person, dialBridge } = world;
    const app = await serveNeoApp({ config: { neuralLinkUrl: host.address.bridgeUrl } });
    const neo = await dialBridge('bob');
    const tab = await person.call('open_page', { url: app[kind] });
    const { sessionId } = tab;
    expect(host.bridge.sessions.find(sessionId)?.framework).toBe('neo');
    expect((await ada.fail('get_component_tree', { sessionId })).code).toBe('FORBIDDEN');
    expect((await ada.fail('get_component_tree')).code).toBe('NO_SESSION');

    await person.handTo(tab, 'ada');
    expect(JSON.stringify(await ada.call('get_component_tree'))).toContain('toolbar');
    person.takeOver(tab);
    expect((await ada.fail('set_route', { hash: '/people/1' })).code).toBe('PAUSED');

    if (kind === 'sharedUrl') {
      // The one worker now also serves a popup that is the person's.
      await person.call('click', { pageId: tab.pageId, target: { css: '#window-button' } });
      await expect
        .poll(() => host.bridge.sessions.find(sessionId)?.windows.size, { timeout: 90_000 })
        .toBe(2);
      const [, second] = (await person.call('list_pages')).pages;
      expect((await ada.fail('get_component_tree')).code).toBe('FORBIDDEN');
      await person.call('close_page', { pageId: second.pageId });
      await expect.poll(() => sessionsOf(ada)).toEqual([sessionId]);
    }
    expect(JSON.stringify(neo.frames)).not.toContain(sessionId);

    const browser = await launchChromium();
    await (await browser.newPage()).goto(app[kind]);
    await expect
      .poll(() => sessionsOf(bob), { timeout: 90_000 })
      .toEqual([expect.not.stringContaining(sessionId)]);
    neo.close();
    await browser.close();
    await app.close();
  });
}

test('a Neo.mjs app that starts after its page has loaded becomes the session of its tab', async () => {
  const { host, ada } = world;
  const app = await serveNeoApp({ config: { neuralLinkUrl: host.address.bridgeUrl } });
  const { pageId } = await ada.call('open_page', { url: `${app.url}late.html` });
  await ada.call('click', { target: { css: 'button' } });
  await expect
    .poll(() => ada.call('get_worker_topology'), { timeout: 60_000 })
    .toMatchObject([{ framework: 'neo', pageId }]);
  await ada.call('close_page');
  await app.close();
});

test("a patch through the Vite plugin does not reach another's tab unasked", async () => {
  test.slow();
  const { host, ada, person } = world;
  const app = await serveCopy('react', { hotPatching: true, home: host.home });
  const runs = async (agent, { sessionId }) =>
    (await agent.call('get_method_source', { className: 'Counter', sessionId })).source;
  const own = await ada.call('open_page', { url: app.url });
  const original = await runs(ada, own);
  const patch = { className: 'Counter', source: original.replace(/\{\n/, '{\n  void "patched";\n') };

  // The plugin's client is in the page, and the tab is the person's all the same.
  const tab = await person.call('open_page', { url: app.url });
  expect(await sessionsOf(ada)).toEqual([own.sessionId]);
  expect((await ada.call('patch_code', patch)).appliesTo).not.toContain('every tab');
  expect([await runs(ada, own), await runs(person, tab)]).toEqual([patch.source, original]);
  await ada.call('revert_patch');

  // With no other tab there, a patch goes through the dev server, as it must for the developer's own browser.
  await person.call('close_page', { pageId: tab.pageId });
  expect((await ada.call('patch_code', patch)).appliesTo).toContain('every tab');
  const later = await person.call('open_page', { url: app.url });
  const deny = async (failing) => {
    const { id, effect, preview } = await host.nextRequest();
    expect([effect, preview?.subject]).toEqual([
      'external',
      expect.stringContaining(`${later.pageId} of the person`),
    ]);
    host.approvals.decide(id, { approved: false });
    expect((await failing).code).toBe('DENIED');
  };
  await deny(ada.fail('patch_code', { ...patch, source: patch.source.replace('patched', 'again') }));
  await ada.call('undo');
  await deny(ada.fail('redo'));
  host.policy.setRule({ effect: 'code', agent: 'ada', verdict: 'deny' });
  expect((await ada.fail('redo')).error).toContain('"code"');
  expect(await runs(person, later)).toBe(original);
  await app.close();
});
