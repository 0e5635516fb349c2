import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveCopy } from '../patching/apps.ts';
import { chromiumOptions } from '../support/control-center.ts';

let host, agent, app, browser, extension;

test.beforeAll(async () => {
  host = await serve({ config: { allow: ['code'] } });
  agent = await connectHttp(host);
  app = await serveCopy('react', { hotPatching: true, home: host.home });
  // Only an extension can duplicate a tab as the browser's menu does.
  const path = tempFolder();
  const manifest = {
    manifest_version: 3,
    name: 'Tabs',
    version: '1',
    background: { service_worker: 'a.js' },
  };
  writeFileSync(join(path, 'manifest.json'), JSON.stringify({ ...manifest, permissions: ['tabs'] }));
  writeFileSync(join(path, 'a.js'), '');
  browser = await chromium.launchPersistentContext(tempFolder(), {
    ...chromiumOptions(),
    args: ['--enable-unsafe-extension-debugging'],
    ignoreDefaultArgs: ['--disable-extensions'],
  });
  const started = browser.waitForEvent('serviceworker');
  await (await browser.browser().newBrowserCDPSession()).send('Extensions.loadUnpacked', { path });
  extension = await started;
});

test.afterEach(async () => {
  for (const page of browser.pages().slice(1)) await page.close();
  await expect.poll(topology).toEqual([]);
});

test.afterAll(async () => {
  await Promise.all([agent.close(), browser.close()]);
  await Promise.all([app.close(), host.close()]);
});

const topology = () => agent.call('get_worker_topology');

/** The topology's entry for the document that a page or frame shows now, once React has rendered in it. */
async function entryOf(frame) {
  await frame.waitForSelector('#count');
  const id = await frame.evaluate('__sightline.id');
  const find = async () => (await topology()).find(({ sessionId }) => sessionId === id);
  await expect.poll(find).toMatchObject({ framework: 'react' });
  return find();
}

async function openTab() {
  const page = await browser.newPage();
  await page.goto(app.url);
  return page;
}

async function pageOpenedBy(action) {
  const [page] = await Promise.all([browser.waitForEvent('page'), action()]);
  return page;
}

const reload = ({ sessionId }) => agent.call('reload_page', { sessionId });
const idsOf = (entries, key = 'sessionId') => entries.map((entry) => entry[key]);

test('tabs of one origin that reload at once keep their ids and consoles, and the app sees no mark', async () => {
  const first = await openTab();
  const pages = [first, await openTab(), await pageOpenedBy(() => first.evaluate('void open(location)'))];
  const before = await Promise.all(pages.map(entryOf));
  expect(new Set(idsOf(before, 'tabId')).size).toBe(3);
  for (const [index, page] of pages.entries()) {
    await page.evaluate(`history.pushState(null, '', '?step'); console.log('in tab ${index}')`);
  }

  const replies = await Promise.all(before.map(reload));
  const after = await Promise.all(pages.map(entryOf));
  expect(replies).toEqual(after.map(({ sessionId }) => ({ status: 'reloading', sessionId })));
  expect(idsOf(after, 'tabId')).toEqual(idsOf(before, 'tabId'));
  expect(idsOf(after, 'openerSessionId')).toEqual([undefined, undefined, after[0].sessionId]);
  for (const [index, { sessionId }] of after.entries()) {
    const lines = await agent.call('get_console_logs', { sessionId, filter: 'in tab' });
    expect(idsOf(lines, 'message')).toEqual([`in tab ${index}`]);
  }

  await first.goto(`${app.url}?elsewhere`);
  expect((await entryOf(first)).tabId).toBe(before[0].tabId);
  const marks = '[sessionStorage.length, localStorage.length, name, document.cookie, history.state]';
  expect(await first.evaluate(marks)).toEqual([0, 0, '', '', null]);
});

test('a patch that reloads every tab names the new session of the tab that it was sent to', async () => {
  const pages = [await openTab(), await openTab()];
  const [, { sessionId }] = await Promise.all(pages.map(entryOf));
  // The patched tab comes back last, because its document is held until the other tab has connected again.
  const known = idsOf(await topology());
  await pages[1].route(app.url, async (route) => {
    await expect.poll(async () => idsOf(await topology()).some((id) => !known.includes(id))).toBe(true);
    await route.continue();
  });
  const { source } = await agent.call('get_method_source', { sessionId, className: 'greeting' });
  const patch = { sessionId, className: 'greeting', source: source.replace('hello', 'hi') };
  const reply = await agent.call('patch_code', patch);
  expect(reply).toMatchObject({ reloaded: true, sessionId: (await entryOf(pages[1])).sessionId });
});

test('a duplicated tab gets an id of its own, and keeps it', async () => {
  const original = await openTab();
  await original.reload();
  const { tabId } = await entryOf(original);
  const duplicate = `chrome.tabs.query({ title: 'Patch React' }).then(([{ id }]) => chrome.tabs.duplicate(id))`;
  const copy = await pageOpenedBy(() => extension.evaluate(duplicate));
  const copied = await entryOf(copy);
  expect(copied.tabId).toEqual(expect.not.stringMatching(tabId));

  for (const page of [copy, original]) {
    const before = await entryOf(page);
    const reply = await reload(before);
    const after = await entryOf(page);
    expect([reply, after.tabId]).toEqual([{ status: 'reloading', sessionId: after.sessionId }, before.tabId]);
  }
});

test('a frame names its parent and its tab, unless the parent has another origin', async () => {
  const page = await openTab();
  const parent = await entryOf(page);
  const foreignUrl = app.url.replace('127.0.0.1', 'localhost');
  const frames = [];
  for (const src of [app.url, foreignUrl]) {
    const element = await page.evaluateHandle(
      (src) => document.body.appendChild(Object.assign(document.createElement('iframe'), { src })),
      `${src}?framed`,
    );
    frames.push(await element.contentFrame());
  }
  const [own, foreign] = await Promise.all(frames.map(entryOf));
  expect(own).toMatchObject({ parentSessionId: parent.sessionId, tabId: parent.tabId });
  expect([foreign.parentSessionId, foreign.tabId]).toEqual(['unknown', undefined]);
  expect((await agent.fail('get_component_tree')).error).toContain(`a frame of ${parent.sessionId}`);

  const { sessionId } = await reload(own);
  expect(await entryOf(frames[0])).toMatchObject({ sessionId, parentSessionId: parent.sessionId });
});

test("in Sightline's browser the tab's id is its pageId, and a popup follows its opener through a reload", async () => {
  const { pageId } = await agent.call('open_page', { url: app.url });
  await agent.call('evaluate', { pageId, expression: 'void open(location)' });
  await expect.poll(topology).toMatchObject([{ framework: 'react' }, { framework: 'react' }]);
  const before = await topology();
  const [opener, popup] = await Promise.all(before.map(reload));
  const after = await topology();
  expect(after).toContainEqual(expect.objectContaining({ sessionId: opener.sessionId, tabId: pageId }));
  expect(after).toContainEqual(
    expect.objectContaining({
      sessionId: popup.sessionId,
      tabId: before[1].pageId,
      openerSessionId: opener.sessionId,
    }),
  );
  for (const { pageId } of after) await agent.call('close_page', { pageId });
});
