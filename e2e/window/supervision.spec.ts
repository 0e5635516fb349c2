import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDemo } from '../../services/cli/demo/demo.ts';
import { runPlaywright } from '../../services/testing/exported-test.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { expect, saveTo, test } from './stage.ts';

test('with two agents on one app, the person denies, undoes, pauses and exports a test', async ({
  launch,
  own,
}) => {
  test.slow();
  const [center, demo] = await Promise.all([launch(), own(startDemo(tempFolder()))]);
  const { window, approvals } = center;
  const shopper = await own(connectHttp(center, { name: 'shopper' }));
  const tinkerer = await own(connectHttp(center, { name: 'tinkerer' }));

  await shopper.call('open_page', { url: demo.url });
  await shopper.call('click', { target: { role: 'button', name: 'Add Yirgacheffe' } });
  const { pageId, sessionId } = await tinkerer.call('open_page', { url: demo.url });
  await tinkerer.call('click', { target: { role: 'button', name: 'Add Yirgacheffe' } });
  const [{ id }] = (await tinkerer.call('query_component', { sessionId, selector: { className: 'Cart' } }))
    .components;
  const write = (percentOff: number) => ({ sessionId, id, properties: { 'state.percentOff': percentOff } });
  const page = () => tinkerer.call('take_snapshot');
  await tinkerer.call('set_instance_properties', write(15));
  expect(await page()).toContain('15% off');

  await test.step('a pending write shows before and after, with its component outlined, and is denied', async () => {
    const preset = (await center.show('Policy')).getByRole('button', { name: 'Supervised' });
    await preset.click();
    await expect(preset).toHaveAttribute('aria-pressed', 'true');

    const denied = tinkerer.fail('set_instance_properties', write(99));
    const change = approvals.getByRole('group', { name: 'Change of state.percentOff' });
    await expect(change.locator('[data-gutter="−"]')).toHaveText('15');
    await expect(change.locator('[data-gutter="+"]')).toHaveText('99');
    await expect(approvals).toContainText('Can be undone');
    const probe = { pageId, expression: "document.querySelector('[data-sightline]') !== null" };
    const evaluateAsPerson = (args) =>
      (globalThis as any).sightline.invoke('tools.call', ['browser', 'evaluate', args]);
    await expect.poll(() => window.evaluate(evaluateAsPerson, probe)).toContain('"result":true');

    await approvals.getByLabel('Reason').fill('We would go broke');
    await approvals.getByRole('button', { name: 'Deny' }).click();
    expect((await denied).error).toContain('We would go broke');
    expect(await page()).toContain('15% off');
  });

  await test.step('one click undoes the earlier write, and another redoes it', async () => {
    const activity = await center.show('Activity');
    await activity.getByRole('button', { name: 'Undo', exact: true }).click();
    await expect.poll(page).not.toContain('15% off');
    await activity.getByRole('button', { name: 'Redo' }).click();
    await expect.poll(page).toContain('15% off');

    await activity.getByLabel('Agent').selectOption('tinkerer');
    await activity.getByRole('button', { name: 'Undo all' }).click();
    await expect(window.getByRole('status', { name: 'Messages' })).toContainText(
      'Undid 1 change by tinkerer',
    );
    expect(await page()).not.toContain('15% off');
  });

  await test.step('one agent is paused, and the other goes on', async () => {
    await window.getByRole('button', { name: 'Pause tinkerer' }).click();
    await expect(window.getByRole('listitem', { name: 'tinkerer' })).toContainText('paused');
    expect((await tinkerer.fail('set_instance_properties', write(1))).code).toBe('PAUSED');
    await shopper.call('click', { target: { role: 'button', name: 'Add Yirgacheffe' } });
  });

  await test.step("the other's work becomes a test that passes by itself", async () => {
    const path = join(tempFolder(), 'order.spec.ts');
    await saveTo(center, path);
    await window.getByRole('button', { name: 'Manage shopper' }).click();
    await window.getByRole('dialog').getByRole('button', { name: 'Export test' }).click();
    const dialog = window.getByRole('dialog', { name: 'Export a test' });
    await expect(dialog).toContainText('2 × Yirgacheffe');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
    expect(await runPlaywright(readFileSync(path, 'utf8'))).toMatch(/\b1 passed/);
  });
});
