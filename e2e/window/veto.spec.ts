import { connectShim } from '../../services/testing/mcp-client.ts';
import { serveNeoApp } from '../apps/neo/serve.ts';
import { launchChromium } from '../support/control-center.ts';
import { expect, test } from './stage.ts';

const patch = (step: number) => ({
  className: 'Fixture.MainController',
  methodName: 'nextCount',
  source: `nextCount(count) {\n  return count + ${step};\n}`,
});

test('two agents work on a real Neo.mjs app, and the person denies, approves and edits a patch', async ({
  center,
  agent,
  own,
}) => {
  const { window, approvals } = center;
  const neo = await own(serveNeoApp({ config: { neuralLinkUrl: center.address.bridgeUrl } }));
  const page = await (await own(launchChromium())).newPage();
  await page.goto(neo.url);
  const button = page.locator('#save-button');
  const saveGives = async (count: number) => {
    await button.click();
    await expect(page.locator('#status-label')).toContainText(`saved ${count} `);
  };

  await test.step('the app and both agents show up', async () => {
    const main = await center.show('Overview');
    await expect(main.getByRole('row', { name: /fixture/ })).toContainText(/Neo\.mjs.*development.*healthy/);
    await expect(main.getByRole('img', { name: /fixture: \d+ × \d+ at/ })).toBeVisible();
  });

  const onShim = await own(connectShim(center, { name: 'shim-agent' }));
  const onHttp = await agent('http-agent');
  await onHttp.call('set_instance_properties', { id: 'save-button', properties: { text: 'Keep' } });
  await expect(button).toHaveText('Keep');
  expect(
    await onShim.call('get_instance_properties', { id: 'save-button', properties: ['text'] }),
  ).toMatchObject({ properties: { text: 'Keep' } });
  const shimRow = window.getByRole('listitem', { name: 'shim-agent' });
  await expect(shimRow).toContainText(/stdio.*idle.*1 call · get_instance_properties/);

  await test.step('Deny leaves the app as it was, and the agent hears why', async () => {
    const denied = onShim.fail('patch_code', patch(10));
    const diff = approvals.getByRole('group', { name: 'Diff' });
    await expect(diff.locator('[data-gutter="−"]', { hasText: 'count + 1;' })).toBeVisible();
    await expect(
      diff.locator('[data-gutter="+"]', { hasText: 'count + 10;' }).locator('.keyword'),
    ).toHaveText('return');
    await expect(approvals).toContainText('shim-agent on fixture');
    await expect(shimRow).toContainText('waiting for approval');
    await approvals.getByLabel('Reason').fill('Ten is too many');
    await approvals.getByRole('button', { name: 'Deny' }).click();
    expect(await denied).toMatchObject({ code: 'DENIED', error: expect.stringContaining('Ten is too many') });
    await saveGives(1);
  });

  await test.step('Approve changes what the button does', async () => {
    const approved = onShim.call('patch_code', patch(5));
    await approvals.getByRole('button', { name: 'Approve' }).click();
    await approved;
    await saveGives(6);
  });

  await test.step("the person's edit is what runs", async () => {
    const edited = onHttp.call('patch_code', patch(7));
    await approvals.getByRole('button', { name: 'Edit' }).click();
    await approvals.getByLabel('Your version').fill(patch(100).source);
    await approvals.getByRole('button', { name: 'Approve' }).click();
    expect(await edited).toMatchObject({ editedByPerson: { source: patch(100).source } });
    await saveGives(106);
  });
});
