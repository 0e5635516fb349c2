import { expect, test } from '@playwright/test';
import { button } from './fixtures.ts';
import { shareOwners } from './owners.ts';

const world = shareOwners();

const click = (name) => ({ do: 'click', ...button(name) });
const password = { do: 'fill', target: { name: 'Password' }, value: 'blue-walrus' };

test('each step is approved or denied by itself, and the person is shown no password', async () => {
  const { host, ada, person, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/races') });
  host.policy.setRule({ effect: 'interact', verdict: 'ask' });
  const performing = ada.fail('perform', { steps: [click('Order'), click('Order'), password] });

  const whole = await host.nextRequest();
  expect(whole.preview).toMatchObject({ text: expect.stringContaining('step 3: fill "Password"') });
  host.approvals.decide(whole.id, { approved: true });
  const first = await host.nextRequest();
  expect(first).toMatchObject({ tool: 'click', script: { arguments: { steps: { length: 3 } } } });
  expect(JSON.stringify([whole, first])).not.toContain('blue-walrus');
  host.approvals.decide(first.id, { approved: true });
  host.approvals.decide((await host.nextRequest()).id, { approved: false, reason: 'Once is enough.' });

  expect(await performing).toMatchObject({
    code: 'DENIED',
    error:
      'Step 2 (click) failed: The person denied click: Once is enough. Step 1 was done. Step 3 was not run.',
  });
  expect(await person.evaluate(tab, 'orders')).toBe(1);
});

test('taking the tab stops the steps, and the error tells nothing more of the page', async () => {
  const { host, ada, person, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/races') });
  const wait = { do: 'wait_for', target: { text: 'Never' }, timeoutMs: 50_000 };
  const performing = ada.fail('perform', { steps: [click('Order'), wait, click('Order')] });
  await expect.poll(() => host.journal.running().map(({ tool }) => tool)).toContain('wait_for');
  await person.takeBack(tab);

  const failure = await performing;
  expect(failure).toMatchObject({ code: 'FORBIDDEN', error: expect.stringContaining('Step 1 was done.') });
  expect(failure.partialResult).toBeUndefined();
  await person.call('hover', { pageId: tab.pageId, ...button('Order') });
  expect(await person.evaluate(tab, 'orders')).toBe(1);
});
