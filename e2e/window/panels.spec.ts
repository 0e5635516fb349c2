import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { tempFolder } from '../../services/testing/host.ts';
import { runServer } from '../support/run-server.ts';
import { expect, log, risky, test } from './stage.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function seriousIssues(window: Page): Promise<string[]> {
  return window.evaluate(async () => {
    const { violations } = await (globalThis as any).axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
      );
  });
}

test('the console folds, filters, shows stacks and hides secrets', async ({ center, app }) => {
  const [shop, blog] = [await app({ appName: 'shop', id: 'shop-0001' }), await app({ appName: 'blog' })];
  const token = `ghp_${'a1B2'.repeat(9)}`;
  for (let count = 0; count < 3; count++) log(shop, 'log', 'tick');
  log(shop, 'error', 'It broke', 'Error: It broke\n    at pay (cart.js:4:2)');
  log(shop, 'warn', `Signed in with ${token}`);
  log(blog, 'log', 'Posts loaded');

  const panel = await center.show('Console');
  const lines = panel.getByRole('listbox').getByRole('option');
  await expect(lines.filter({ hasText: 'Posts loaded' })).toBeVisible();
  await panel.getByLabel('Session').selectOption('shop · 0001');
  await expect(lines).toHaveText([/tick×3/, /It broke/, /Signed in with \[masked:/]);

  await lines.nth(1).click();
  await expect(panel).toContainText('at pay (cart.js:4:2)');
  await center.window.keyboard.press('ArrowDown');
  await panel.getByRole('button', { name: 'Show secrets' }).click();
  await expect(panel).toContainText(token);

  await panel.getByRole('radio', { name: 'Errors' }).click();
  await expect(lines).toHaveText([/It broke/]);
  await panel.getByRole('radio', { name: 'All' }).click();
  await panel.getByLabel('Filter lines').fill('TICK');
  await expect(lines).toHaveText([/tick/]);
  await panel.getByLabel('Filter lines').clear();
  await panel.getByLabel('Session').selectOption('All sessions');
});

test("the console shows a server's lines beside the browser's, with an error at its place", async ({
  center,
  app,
}) => {
  const folder = join(tempFolder(), 'api');
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'server.js'),
    `const server = require('node:http').createServer((request, response) => {
      if (request.url === '/pay') console.error(new Error('No stock'));
      response.end();
    }).listen(0, '127.0.0.1', () => console.log('On http://127.0.0.1:' + server.address().port));`,
  );
  const server = await runServer(center.home, folder, ['server.js']);
  const panel = await center.show('Console');
  const lines = panel.getByRole('listbox').getByRole('option');
  await expect(lines.last()).toContainText(/api \(server\).*On http/);
  log(await app({ appName: 'shop' }), 'log', 'Paying');
  await expect(lines.last()).toContainText('Paying');
  await fetch(`${server.url}pay`);
  await expect(lines.last()).toContainText(/api \(server\).*Error: No stock \(server\.js:2\)/);
  await expect(lines.last().getByRole('img', { name: 'error' })).toBeVisible();
  await server.close();
  await panel.getByRole('button', { name: 'Clear the view' }).click();
});

test('the console draws few of many lines, and holds still while it is read', async ({ center, app }) => {
  const noisy = await app();
  const panel = await center.show('Console');
  const list = panel.getByRole('listbox');
  const flood = (name: string) =>
    Array.from({ length: 6000 }, (_, index) => log(noisy, 'log', `${name} ${index + 1}.`));
  flood('early');
  await expect(list.getByText('early 6000.')).toBeInViewport();
  expect(await list.getByRole('option').count()).toBeLessThan(100);

  await list.evaluate((element) => element.scrollBy(0, -2400));
  await expect(panel.getByRole('button', { name: 'Follow' })).toBeVisible();
  flood('late');
  await new Promise((resolve) => noisy.socket.once('pong', resolve).ping());
  await expect(list.getByText('early 5890.')).toBeInViewport();
  await panel.getByRole('button', { name: 'Follow' }).click();
  await expect(list.getByText('late 6000.')).toBeInViewport();
  await panel.getByRole('button', { name: 'Clear the view' }).click();
  await expect(panel).toContainText('Nothing logged yet');
});

test('windows are drawn in proportion to their places and sizes', async ({ center, app }) => {
  const desk = await app({ appName: 'desk' });
  for (const outerRect of [
    { x: -800, y: 0, width: 800, height: 600 },
    { x: 400, y: 300, width: 400, height: 300 },
  ]) {
    desk.send({ method: 'window_connected', params: { windowId: `at ${outerRect.x}`, outerRect } });
  }
  const panel = await center.show('Overview');
  const small = await panel.getByRole('img', { name: 'desk: 400 × 300 at 400, 300' }).boundingBox();
  const large = await panel.getByRole('img', { name: 'desk: 800 × 600 at -800, 0' }).boundingBox();
  const scale = large.width / 800;
  const drawn = [small.x - large.x, small.y - large.y, small.width, small.height];
  expect(drawn.map((length) => Math.round(length / scale / 10) * 10)).toEqual([1200, 300, 400, 300]);
});

test('markup from an agent, an app or a request is shown as text', async ({ center, agent, app }) => {
  const { window, approvals } = center;
  const markup = '<img src=x id=planted><b>bold</b>';
  const [shop, ada] = [await app({ appName: markup }), await agent(markup)];
  log(shop, 'error', markup, markup);
  const call = ada.fail('call_method', risky(`${markup}\u202E`));
  await expect(approvals).toContainText(`${markup} on ${markup}`);
  await expect(approvals).toContainText('</b>\\u{202e}');
  await approvals.getByRole('button', { name: 'Deny' }).click();
  await call;

  for (const title of ['Overview', 'Activity', 'Console', 'Timeline']) {
    await expect(await center.show(title)).toContainText(markup);
    await expect(window.locator('#planted, b')).toHaveCount(0);
  }
});

for (const theme of ['Light', 'Dark']) {
  test(`axe finds no serious issue in the ${theme.toLowerCase()} theme`, async ({ center, agent, app }) => {
    const { window, approvals } = center;
    const [shop, ada] = [await app(), await agent('audited')];
    for (const level of ['log', 'info', 'warn', 'error']) log(shop, level, `A line of ${level}`, 'at x');
    await ada.call('get_instance_properties', { id: 'cart', properties: ['id'] });
    const call = ada.fail('call_method', risky());
    await (await center.show('Settings')).getByRole('radio', { name: theme }).click();
    await window.waitForFunction(
      (scheme) => matchMedia(`(prefers-color-scheme: ${scheme})`).matches,
      theme.toLowerCase(),
    );
    await expect(approvals.getByRole('button', { name: 'Approve' })).toBeEnabled();
    await window.evaluate(AXE);

    for (const button of await window.getByRole('navigation').getByRole('button').all()) {
      await button.click();
      const panel = window.getByRole('main');
      await panel.getByRole('heading').first().waitFor();
      const title = await button.getAttribute('aria-label');
      if (['Activity', 'Console', 'Timeline'].includes(title)) {
        await panel.locator('[aria-selected]').last().click();
        await panel.getByRole('button', { name: 'Close details' }).waitFor();
      }
      expect.soft(await seriousIssues(window), title).toEqual([]);
    }
    await window.keyboard.press('ControlOrMeta+k');
    await window.getByRole('dialog').waitFor();
    expect.soft(await seriousIssues(window), 'The palette').toEqual([]);
    await window.keyboard.press('Escape');
    await approvals.getByRole('button', { name: 'Deny' }).click();
    await call;
  });
}
