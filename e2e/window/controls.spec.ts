import type { Locator } from '@playwright/test';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { connectStatefulApp } from '../../services/testing/stateful-app.ts';
import { expect, risky, test } from './stage.ts';

/** A double click whose second half comes once the window has drawn what the first half did. */
async function doubleClick(control: Locator, firstTookEffect: () => Promise<unknown>) {
  const { mouse } = control.page();
  await control.click();
  await firstTookEffect();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test('a double click neither takes itself back nor reaches the next row', async ({ launch, own }, info) => {
  test.slow();
  const rules = ['ada', 'bo'].map((agent) => ({ effect: 'code', agent, verdict: 'deny' }));
  const grants = ['evaluate', 'patch_code'].map((tool) => ({ agent: 'cy', tool, effect: 'code' }));
  const center = await launch({ config: { policy: { rules, grants } } });
  const { window } = center;
  const state = { count: 0 };
  await own(connectStatefulApp(center, state));
  const ada = await own(connectHttp(center, { name: 'ada' }));
  await ada.call('set_instance_properties', { id: 'cart', properties: { count: 1 } });
  const button = (name: string) => window.getByRole('button', { name, exact: true });
  /** The button is enabled again only after any second press would have been carried out. */
  async function expectOneToggle(from: string, to: string) {
    await doubleClick(button(from), () => expect(button(to)).toBeVisible());
    await expect(button(to)).toBeEnabled();
  }

  await center.show('Activity');
  await expectOneToggle('Undo', 'Redo');
  expect(state.count).toBe(0);
  await button('Redo').dblclick();
  await expect(button('Undo')).toBeEnabled();
  expect(state.count).toBe(1);
  await expect(window.getByRole('status', { name: 'Messages' })).toBeEmpty();

  await expectOneToggle('Pause ada', 'Resume ada');
  await expectOneToggle('Pause all', 'Resume all');
  await expectOneToggle('Resume all', 'Pause all');
  await expectOneToggle('Resume ada', 'Pause ada');

  const policy = await center.show('Policy');
  for (const name of ['Remove rule', 'Revoke'])
    await doubleClick(button(name).first(), () => expect(button(name)).toHaveCount(1));
  await button('Manage ada').click();
  await button('Revoke token').click();
  await expect(button('Readmit')).toBeVisible();
  await expect(policy).toContainText('bo on all apps');
  await expect(policy).toContainText('cy may call patch_code');
  await button('Revoke').click();
  await expect(button('Revoke')).toHaveCount(0);
  await expectOneToggle('Readmit', 'Revoke');
  await window.screenshot({ path: info.outputPath('policy.png') });
});

test("pauses and the person's rules are kept, and the status bar and tray tell them truly", async ({
  launch,
  own,
}, info) => {
  test.slow();
  const first = await launch();
  const button = (name: string | RegExp, { window } = first) =>
    window.getByRole('button', { name, exact: true });
  await own(connectApp(first, { appName: 'Checkout', origin: 'http://localhost:5173' }));
  const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => own(connectHttp(first, { name }))));
  await Promise.all([ada.call('get_activity'), bo.call('get_activity')]);
  const policy = await first.show('Policy');

  await test.step("a rule for a page goes by the page's address", async () => {
    const form = policy.getByRole('listitem', { name: 'New rule' });
    await form.getByLabel('Effect').selectOption('code');
    await form.getByLabel('App').selectOption('localhost:5173');
    await form.getByLabel('Verdict').selectOption('deny');
    await button('Add rule').click();
    await expect(policy).toContainText('All agents on localhost:5173');
    expect((await ada.fail('call_method', risky())).code).toBe('DENIED');
  });

  await test.step('no click on a preset deletes a denial', async () => {
    await policy.getByRole('radiogroup', { name: 'write', exact: true }).getByText('deny').click();
    await expect(policy).toContainText('Your own choices override Default: deny write.');
    await button(/^Default State/).click();
    await button(/^Autonomous Only/).click();
    await expect(policy).toContainText('Your own choices override Autonomous: deny write.');
  });

  await test.step('one agent runs while the others are paused', async () => {
    const tray = await first.app.evaluateHandle(({ Tray }) => {
      const seen = { labels: [] };
      Tray.prototype.setContextMenu = (menu) => void (seen.labels = menu.items.map(({ label }) => label));
      return seen;
    });
    const status = first.window.getByRole('contentinfo');
    await button('Pause ada').click();
    await expect(status).toContainText('ada is paused');
    await button('Pause all').click();
    await expect(status).toContainText('All agents are paused');
    await button('Resume bo').click();
    await expect(status).toContainText('Only bo may run');
    await expect
      .poll(() => tray.evaluate(({ labels }) => labels))
      .toEqual(
        expect.arrayContaining([
          'Only bo may run',
          'Pause all agents',
          'Resume all agents',
          'Resume ada',
          'Pause bo',
        ]),
      );
    await bo.call('get_activity');
    await first.window.screenshot({ path: info.outputPath('paused.png') });
    await button('Pause all').click();
    await expect(status).toContainText('All agents are paused');
  });

  await test.step('a restart, and Resume all', async () => {
    await first.close();
    const second = await launch({ home: first.home });
    const status = second.window.getByRole('contentinfo');
    await expect(status).toContainText('All agents are paused');
    await expect(second.window.getByRole('listitem', { name: 'ada' })).toContainText('paused, disconnected');
    await button('Resume all', second).click();
    await expect(status).toContainText('ada is paused');
    const [paused, running] = await Promise.all(
      ['ada', 'bo'].map((name) => own(connectHttp(second, { name }))),
    );
    expect((await paused.fail('get_activity')).code).toBe('PAUSED');
    await running.call('get_activity');

    const kept = await second.show('Policy');
    await button('Reset to the preset', second).click();
    await expect(kept).not.toContainText('Your own choices');
    await expect(kept).toContainText('All agents on localhost:5173');
  });
});
