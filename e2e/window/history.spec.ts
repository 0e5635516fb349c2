import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runPlaywright } from '../../services/testing/exported-test.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { button, serveShop } from './demo-app.ts';
import { expect, log, makeSmall, saveTo, test } from './stage.ts';

test('an error outlasts a flood, and clearing a filtered view keeps the rest', async ({
  center,
  app,
  agent,
}) => {
  const [noisy, ada] = [await app({ appName: 'flood', id: 'flood-0007' }), await agent('reader')];
  log(noisy, 'error', 'The one error', 'Error\n    at settleUp (till.js:9:1)');
  for (let count = 1; count <= 12_000; count++) log(noisy, 'log', `line ${count}.`);
  await new Promise((resolve) => noisy.socket.once('pong', resolve).ping());
  const panel = await center.show('Console');
  const lines = panel.getByRole('listbox').getByRole('option');
  await panel.getByLabel('Session').selectOption('flood · 0007');
  await expect(lines.last()).toContainText('line 12000.');
  await expect(panel.getByRole('status')).toContainText(
    /can find [\d,]+ older lines.* [\d,]+ older lines had to be dropped/,
  );
  await panel.getByRole('listbox').press('Home');
  await expect(lines.first()).toContainText('The one error');
  expect((await ada.call('get_console_logs'))[0].message).toMatch(/include 1 error.*no longer kept/);
  expect(await ada.call('get_console_logs', { type: 'error' })).toMatchObject([{ message: 'The one error' }]);

  await panel.getByLabel('Filter lines').fill('settleup');
  await expect(lines).toHaveText([/The one error/]);
  await panel.getByLabel('Filter lines').fill('line 12000');
  await expect(lines).toHaveText([/line 12000/]);
  await panel.getByRole('button', { name: 'Clear the view' }).click();
  await expect(panel).toContainText('No line matches');
  await panel.getByLabel('Filter lines').clear();
  await expect(lines.last()).toContainText('line 11999.');
  await panel.getByRole('button', { name: 'Clear the view' }).click();
  await panel.getByLabel('Session').selectOption('All sessions');
});

test('a fix is told as a story, verified, and kept as a test, also after a restart', async ({
  launch,
  own,
}) => {
  const shop = await own(serveShop());
  const center = await launch({ config: { allowHotPatching: true } });
  const { window, approvals } = center;
  await makeSmall(center);
  const ada = await own(connectHttp(center, { name: 'ada' }));
  await ada.call('open_page', { url: shop.url });
  await ada.call('click', button('Add Yirgacheffe'));

  await test.step('an action shows as pictures, errors and a trace', async () => {
    const activity = await center.show('Activity');
    await activity.getByRole('row', { name: /Add Yirgacheffe/ }).click();
    await expect(activity.getByRole('region', { name: 'What changed' })).toContainText('1 × Yirgacheffe');
    await activity.getByRole('img', { name: /^The page after/ }).waitFor();
    await ada.call('click', { ...button('Apply code'), trace: true });
    await activity.getByRole('row', { name: /Apply code/ }).click();
    await expect(activity.getByRole('img', { name: /^The page (before|after)/ })).toHaveCount(2);
    await expect(activity.getByRole('region', { name: 'Errors' }).getByRole('button')).toHaveText(
      'src/pricing.js:18',
    );
    await expect(activity.getByRole('region', { name: 'Code that ran' })).toContainText('discountFor');
  });

  await test.step("a request's code has room in the smallest window", async () => {
    const patching = ada.call('patch_code', {
      file: 'src/pricing.js',
      oldText: '[code]',
      newText: '[\n    // Codes are\n    // kept in\n    // capitals.\n    code.toUpperCase()\n  ]',
    });
    await approvals.getByRole('group', { name: 'Diff' }).waitFor();
    expect((await approvals.locator('.details').boundingBox()).height).toBeGreaterThan(160);
    await approvals.getByRole('button', { name: 'Approve' }).click();
    await patching;
    await ada.call('navigate_page', { action: 'reload' });
    await ada.call('click', button('Add Yirgacheffe'));
    await ada.call('click', button('Apply code'));
  });

  await test.step('an error from before the patch and the reload keeps its line', async () => {
    const panel = await center.show('Console');
    const error = panel.getByRole('option', { name: /Uncaught/ }).first();
    await expect(error).toContainText(/p1.*pricing.js:18/);
    await error.click();
    await expect(panel.getByRole('button', { name: /^src\/pricing.js:18/ })).toBeVisible();
  });

  await test.step('Verify shows both sides', async () => {
    await window.getByRole('button', { name: 'Manage ada' }).click();
    await window.getByRole('dialog').getByRole('button', { name: 'Export test' }).click();
    const dialog = window.getByRole('dialog', { name: 'Export a test' });
    await dialog.getByRole('button', { name: 'Verify' }).click();
    await expect(dialog.getByRole('status')).toContainText(/With the patch: passes.*Without it: fails/, {
      timeout: 60_000,
    });
    await window.keyboard.press('Escape');
    await window.keyboard.press('ControlOrMeta+k');
    await window.keyboard.type('undo all by ada');
    await window.keyboard.press('Enter');
    const toast = window.getByRole('status', { name: 'Messages' });
    await expect(toast).toContainText('Undid 1 change');
    const [message, column] = [await toast.boundingBox(), await approvals.boundingBox()];
    expect(message.x + message.width).toBeLessThanOrEqual(column.x);
  });

  await ada.close();
  await center.close();
  const later = await launch({ home: center.home });
  await makeSmall(later);
  const timeline = await later.show('Timeline');
  const entries = timeline.getByRole('listbox').getByRole('option');

  await test.step("the Timeline has the person's undo, dates, and the earlier agent with its errors", async () => {
    await expect(entries.filter({ hasText: 'every change by ada' })).toContainText(
      /^\d\d \w+ \d\d:\d\d:\d\dYouundo/,
    );
    await timeline.getByLabel('Agent').selectOption('ada');
    await timeline.getByRole('button', { name: 'Failures only' }).click();
    await expect(entries.first()).toContainText(/p1Uncaught/);
  });

  await test.step('a span can be chosen, and its test fails on the unfixed app', async () => {
    const path = join(tempFolder(), 'coupon.spec.ts');
    await saveTo(later, path);
    await timeline.getByRole('button', { name: 'Export test' }).click();
    const dialog = later.window.getByRole('dialog', { name: 'Export a test' });
    await dialog.getByLabel('First call').selectOption({ index: 2 });
    await expect(dialog).toContainText('$16.20');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
    expect(await runPlaywright(readFileSync(path, 'utf8'))).toMatch(/does not show[^]*\b1 failed/);
  });
});
