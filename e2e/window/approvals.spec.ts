import { connectApp } from '../../services/testing/scripted-app.ts';
import { expect, methodCalls, risky, test } from './stage.ts';

test('a request that takes the place of another cannot be approved at once', async ({
  center,
  agent,
  app,
}) => {
  const { window, approvals } = center;
  const [shop, ada] = [await app(), await agent('hasty')];
  const first = ada.call('call_method', risky('first'));
  await expect(approvals).toContainText('Cannot be undone');
  const second = ada.fail('call_method', risky('second'));
  await expect(approvals).toContainText('2 waiting');
  await expect
    .poll(() => center.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle()))
    .toBe('(2) Sightline');

  // Clicks the new request's button in the very frame in which it appears.
  const hastyClick = await window.evaluateHandle(() => ({
    done: new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => {
        const card = document.querySelector('article');
        if (!card?.textContent.includes('second')) return;
        observer.disconnect();
        [...card.querySelectorAll('button')].find(({ textContent }) => textContent === 'Approve').click();
        resolve();
      });
      observer.observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await approvals.getByRole('button', { name: 'Approve' }).dblclick();
  await first;
  await hastyClick.evaluate(({ done }) => done);

  await approvals.getByRole('button', { name: 'Deny' }).click();
  expect((await second).code).toBe('DENIED');
  expect(methodCalls(shop)).toEqual(['first']);
});

test('the keyboard alone approves, denies and pauses', async ({
  center: { window, approvals },
  agent,
  app,
}) => {
  await app();
  const ada = await agent('typist');
  const isArmed = () => expect(approvals.getByRole('button', { name: 'Approve' })).toBeEnabled();

  const approved = ada.call('call_method', risky());
  await isArmed();
  await window.keyboard.press('ControlOrMeta+j');
  await window.keyboard.press('ControlOrMeta+Enter');
  expect(await approved).toEqual({ result: 'done' });
  await expect(approvals).toContainText('Nothing is waiting');

  const denied = ada.fail('call_method', risky());
  await isArmed();
  await approvals.getByLabel('Reason').fill('Not now');
  await window.keyboard.press('ControlOrMeta+Enter');
  expect((await denied).error).toContain('Not now');

  await window.keyboard.press('ControlOrMeta+.');
  await expect(window.getByRole('contentinfo')).toContainText('All agents are paused');
  expect((await ada.fail('call_method', risky())).code).toBe('PAUSED');
  await window.keyboard.press('ControlOrMeta+k');
  await window.getByRole('combobox', { name: 'Command' }).fill('resume all');
  await window.keyboard.press('Enter');
  await expect(window.getByRole('listitem', { name: 'typist' })).toContainText('idle');
});

test('a grant lets later calls through until it is revoked', async ({ center, agent, app }) => {
  const { approvals } = center;
  const [shop, ada] = [await app(), await agent('trusted')];
  const first = ada.call('call_method', risky('asked'));
  await approvals.getByLabel('Grant').selectOption('Always');
  await approvals.getByRole('button', { name: 'Approve' }).click();
  await first;
  await ada.call('call_method', risky('granted'));

  const grants = (await center.show('Policy')).getByRole('list', { name: 'Grants' });
  await expect(grants).toContainText('trusted may call call_method on scripted');
  await grants.getByRole('button', { name: 'Revoke' }).click();
  await expect(grants).toContainText('None');
  const third = ada.fail('call_method', risky('revoked'));
  await approvals.getByRole('button', { name: 'Deny' }).click();
  await third;
  expect(methodCalls(shop)).toEqual(['asked', 'granted']);
});

test("a script's calls are approved as one, and nest under it", async ({ center, agent, app }) => {
  const { approvals } = center;
  const [shop, ada] = [await app(), await agent('scripter')];
  const code = "for (const n of [1, 2]) await tools.call_method({ id: 'cart', method: 'add', args: [n] });";
  const run = ada.call('run_script', { code });
  await approvals.getByLabel('Grant').selectOption('The whole script');
  await expect(approvals.getByRole('group', { name: 'code' })).toHaveText(code);
  await approvals.getByRole('button', { name: 'Approve' }).click();
  await run;
  expect(methodCalls(shop)).toEqual([1, 2]);

  const rows = (await center.show('Activity')).getByRole('row', { name: /scripter/ });
  await expect(rows).toHaveText([/run_script/, /call_method.*\[ 1 \]/, /call_method.*\[ 2 \]/]);
});

test('rules, disconnection and revocation reach the agent', async ({ center, agent, app }) => {
  const { window } = center;
  await app();
  const ada = await agent('suspect');
  const policy = await center.show('Policy');
  const form = policy.getByRole('listitem', { name: 'New rule' });
  await form.getByLabel('Effect').selectOption('code');
  await form.getByLabel('Agent').selectOption('suspect');
  await form.getByLabel('Verdict').selectOption('deny');
  await form.getByRole('button', { name: 'Add rule' }).click();
  await expect(policy).toContainText('suspect on all apps');
  expect((await ada.fail('call_method', risky())).error).toContain('policy denies');
  await policy.getByRole('button', { name: 'Remove rule' }).click();

  await window.getByRole('button', { name: 'Manage suspect' }).click();
  await window.getByRole('button', { name: 'Revoke token' }).click();
  await expect(window.getByRole('listitem', { name: 'suspect' })).toContainText('disconnected');
  await expect(agent('suspect')).rejects.toThrow(/revoked/);
  await policy.getByRole('button', { name: 'Readmit' }).click();
  await expect(policy.getByRole('list', { name: 'Tokens' })).not.toContainText('revoked');
  expect(await (await agent('suspect')).call('get_worker_topology')).toHaveLength(1);
});

test('a refused origin is shown, and connects once allowed', async ({ center, app }) => {
  const origin = 'https://staging.example';
  await expect(connectApp(center, { origin })).rejects.toThrow(/403/);
  const refused = center.approvals.getByRole('group', { name: 'Refused origins' });
  await expect(refused).toContainText(origin);
  await refused.getByRole('button', { name: 'Allow' }).click();
  await expect(refused).toBeHidden();
  await app({ origin, appName: 'staging' });
  await expect((await center.show('Overview')).getByRole('table')).toContainText('staging.example');
});
