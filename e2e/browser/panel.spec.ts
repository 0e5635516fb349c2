import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { OUTSIDE_HOST } from '../apps/browser/serve.ts';
import type { ControlCenter } from '../support/control-center.ts';
import { button, expect, launchCenter, test } from './fixtures.ts';

let center: ControlCenter;
test.beforeAll(async () => void (center = await launchCenter({ allow: ['code'] })));
test.afterAll(() => center.close());

/** The page that lies over the window, and where. */
const staged = () =>
  center.app.evaluate(({ BrowserWindow, WebContentsView }) => {
    const [window] = BrowserWindow.getAllWindows();
    const view = window.contentView.children.find(
      (child) => child instanceof WebContentsView && child.webContents.getURL().startsWith('http'),
    ) as any;
    return view && { url: view.webContents.getURL(), ...view.getBounds() };
  });

const focusedUrl = () =>
  center.app.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL());

test("shows an agent's page live, clear of the approvals, and leaves the keyboard with the person", async ({
  site,
}) => {
  const panel = await center.show('Browser');
  await center.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.focus());
  const agent = await connectHttp(center, { name: 'shopper' });
  await agent.call('open_page', { url: site.url('/form') });
  await expect(panel.getByRole('button', { name: 'shopper Form' })).toHaveAttribute('aria-current', 'true');
  await expect(panel.getByLabel('Address')).toHaveValue(site.url('/form'));
  await expect.poll(staged).toMatchObject({ url: site.url('/form') });

  await agent.call('fill', { target: { name: 'Name' }, value: 'Ada' });
  expect((await agent.call('click', button('Order'))).dom.added).toEqual(['Ordered Ada Small']);
  await agent.call('navigate_page', { url: '/obstacles' });
  expect(await focusedUrl()).toBe(center.window.url());

  const leaving = agent.call('click', { target: { role: 'link', name: 'Outside' } });
  await expect(center.approvals).toContainText(site.url('/me?link', OUTSIDE_HOST));
  const [view, queue] = [await staged(), await center.approvals.boundingBox()];
  expect(view.x + view.width).toBeLessThanOrEqual(queue.x + 1);
  await center.approvals
    .getByRole('button', { name: /^Approve/ })
    .first()
    .click();
  expect((await leaving).navigated.url).toBe(site.url('/me?link', OUTSIDE_HOST));

  await center.window.keyboard.press('ControlOrMeta+k');
  await expect.poll(staged).toBeUndefined();
  await center.window.keyboard.press('Escape');
  await agent.call('close_page');
  await agent.close();
});

test('works on in a background tab, and with the window minimised or in the tray', async ({ site }) => {
  await center.show('Browser');
  const agent = await connectHttp(center, { name: 'worker' });
  const behind = await agent.call('open_page', { url: site.url('/work') });
  const front = await agent.call('open_page', { url: site.url('/work?front') });
  await center.window.getByTitle(site.url('/work?front')).click();

  for (const state of ['minimize', 'close', 'show'] as const) {
    await center.app.evaluate(
      ({ BrowserWindow }, method) => BrowserWindow.getAllWindows()[0][method](),
      state,
    );
    for (const { pageId } of [behind, front]) {
      await agent.call('click', { pageId, ...button('Trusted') });
      expect((await agent.call('click', { pageId, ...button('Chain') })).dom.changed[0].to).toBe(
        'Result: chain done',
      );
      expect((await agent.raw('take_screenshot', { pageId })).content[0]).toMatchObject({
        type: 'image',
        data: expect.stringMatching(/^.{2000}/),
      });
    }
  }
  await expect.poll(staged).toMatchObject({ url: site.url('/work?front') });
  for (const { pageId } of [behind, front]) await agent.call('close_page', { pageId });
  await agent.close();
});

test('lets the person sign in, hand the tab to an agent, take it over and hand it back', async ({ site }) => {
  const agent = await connectHttp(center, { name: 'helper' });
  const panel = await center.show('Browser');
  const address = panel.getByLabel('Address');
  await panel.getByRole('button', { name: 'New tab' }).click();
  await address.fill(`127.0.0.1:${site.port}/login?user=grace`);
  await address.press('Enter');
  await expect(panel.getByRole('button', { name: 'You Me' })).toHaveAttribute('aria-current', 'true');
  expect((await agent.call('list_pages')).pages).toEqual([]);

  await panel.getByLabel('Hand this tab to an agent').selectOption('helper');
  await center.window.getByRole('button', { name: 'Hand over' }).click();
  await expect(panel.getByRole('button', { name: 'helper Me' })).toBeVisible();
  await agent.call('navigate_page', { action: 'reload' });
  expect(await agent.call('take_snapshot')).toContain('Signed in as grace');

  await panel.getByRole('button', { name: 'Take over' }).click();
  await expect(panel).toContainText('You have this tab');
  expect((await agent.fail('click', { target: { role: 'heading' } })).code).toBe('PAUSED');
  expect((await agent.fail('set_route', { hash: 'elsewhere' })).code).toBe('PAUSED');
  await address.fill(site.url('/work'));
  await address.press('Enter');
  await expect(panel.getByRole('button', { name: 'helper Work' })).toBeVisible();
  expect(await agent.call('take_snapshot')).toContain('button "Confirm"');

  await panel.getByRole('button', { name: 'Hand back' }).click();
  await expect(panel.getByRole('button', { name: 'Take over' })).toBeVisible();
  await agent.call('click', button('Confirm'));
  await expect(panel).toContainText('The page says: Delete it?');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel).not.toContainText('Delete it?');
  await agent.call('wait_for', { target: { text: 'Result: kept' } });

  await panel.getByRole('button', { name: 'Back', exact: true }).click();
  await expect(address).toHaveValue(site.url('/me'));
  await panel.getByRole('button', { name: 'Close Me' }).click();
  await expect(panel).toContainText('No page is open');
  await agent.close();
});

test('asks before it hands a tab over, and takes it back', async ({ site }) => {
  const agent = await connectHttp(center, { name: 'borrower' });
  const panel = await center.show('Browser');
  await panel.getByRole('button', { name: 'New tab' }).click();
  await panel.getByLabel('Address').fill(site.url('/account?mark=grace'));
  await panel.getByLabel('Address').press('Enter');
  const tab = (owner) => panel.getByRole('button', { name: `${owner} Account of grace` });
  await expect(tab('You')).toBeVisible();

  // A stray Down and Enter give nothing away.
  const question = center.window.getByRole('dialog', { name: 'Hand over this tab' });
  await panel.getByLabel('Hand this tab to an agent').press('ArrowDown');
  await expect(question).toContainText('signed in as you');
  await center.window.keyboard.press('Enter');
  await expect(question).toBeHidden();
  await expect(tab('You')).toBeVisible();

  await panel.getByLabel('Hand this tab to an agent').selectOption('borrower');
  await question.getByRole('button', { name: 'Hand over' }).click();
  await expect(tab('borrower')).toBeVisible();
  await agent.call('emulate', { colorScheme: 'dark' });
  await expect(panel).toContainText('An agent has changed');

  await panel.getByRole('button', { name: 'Take back' }).click();
  await expect(tab('You')).toBeVisible();
  await expect(panel).not.toContainText('An agent has changed');
  for (const tool of ['take_snapshot', 'get_component_tree'])
    expect((await agent.fail(tool)).code).toBe('FORBIDDEN');
  await panel.getByRole('button', { name: 'Close Account of grace' }).click();

  await agent.call('open_page', { url: site.url('/me') });
  await panel.getByRole('button', { name: 'Take back' }).click();
  await expect(panel).toContainText('shares its cookies with borrower');
  await panel.getByRole('button', { name: 'Close Me' }).click();
  await agent.close();
});

test('keeps to its tab an iframe of another site whose own client dials the bridge', async ({ site }) => {
  const [owner, other] = await Promise.all(['owner', 'other'].map((name) => connectHttp(center, { name })));
  const client = readFileSync(join(PACKAGE_ROOT, 'dist/client/classic.js'), 'utf8');
  // Electron lets such an iframe run before Sightline's client is there. An empty frame inside it never gets that
  // client, so running the app's own there, with the binding hidden, makes the case certain.
  const settings = `delete globalThis.__sightlineSend; globalThis.__SIGHTLINE__ = { url: '${center.address.bridgeUrl}', appName: 'Framed' };`;
  const body = `<iframe></iframe><script>frames[0].eval(${JSON.stringify(settings + client).replaceAll('<', '\\x3c')})</script>`;
  await owner.call('open_page', { url: site.url('/me') });
  await owner.call('emulate', {
    mocks: [{ url: '/framed', headers: { 'content-type': 'text/html' }, body }],
  });
  const frame = `Object.assign(document.createElement('iframe'), { src: '${site.url('/framed', 'localhost')}' })`;
  await owner.call('evaluate', { expression: `void document.body.append(${frame})` });

  const framed = async () =>
    (await owner.call('get_worker_topology')).find(({ appName }) => appName === 'Framed');
  await expect.poll(framed).toBeDefined();
  const { sessionId } = await framed();
  await owner.call('get_component_tree', { sessionId });
  expect((await other.fail('get_component_tree', { sessionId })).code).toBe('FORBIDDEN');
  await owner.call('close_page');
  await Promise.all([owner.close(), other.close()]);
});

test("asks before a middle click pastes the person's selection, and not for one on a link", async ({
  site,
}) => {
  const agent = await connectHttp(center, { name: 'paster' });
  await agent.call('open_page', { url: site.url('/obstacles') });
  await center.app.evaluate(({ clipboard }: any) =>
    clipboard.selection
      ? clipboard.selection.writeText('Private')
      : clipboard.writeText('Private', 'selection'),
  );
  const { popups } = await agent.call('click', { target: { role: 'link', name: 'Popup' }, button: 'middle' });
  await agent.call('close_page', { pageId: popups[0].pageId });

  await agent.call('navigate_page', { url: '/account' });
  const clicking = agent.raw('click', { target: { name: 'Note' }, button: 'middle' });
  if (process.platform === 'linux') {
    await expect(center.approvals).toContainText('that you last selected');
    await center.approvals.getByRole('button', { name: /^Deny/ }).first().click();
  }
  await clicking;
  expect(await agent.call('take_snapshot')).not.toContain('Private');
  await agent.call('close_page');
  await agent.close();
});
