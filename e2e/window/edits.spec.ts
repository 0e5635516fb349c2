import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from './stage.ts';

async function servePage() {
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<h1>Shop</h1>'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

test("the person's edit outlives everything but their own decision", async ({ center, agent, own }, info) => {
  test.slow();
  const { app, window, approvals } = center;
  const [{ url }, ada] = [await own(servePage()), await agent('editor')];
  const { pageId } = await ada.call('open_page', { url });
  const version = approvals.getByLabel('Your version');
  const queued = approvals.getByRole('list', { name: 'Also waiting' }).getByRole('button');
  const press = (name: string) => approvals.getByRole('button', { name, exact: true }).click();
  /** The reply, however long the steps below take. */
  async function evaluate(expression: string) {
    let reply = await ada.call('evaluate', { expression });
    while (reply.status === 'pending')
      reply = await ada.call('wait_for_approval', { approvalId: reply.approvalId });
    return reply;
  }

  const edited = evaluate('"by the agent"');
  await press('Edit');
  await version.fill('"by the person"');
  await approvals.getByLabel('Reason').fill('half a thought');
  const discarded = evaluate('"second"');

  await test.step('a look at another request', async () => {
    await queued.click();
    await expect(approvals.getByRole('article')).toContainText('"second"');
    await expect(queued).toContainText('your version');
    await queued.click();
    await expect(version).toHaveValue('"by the person"');
    await expect(approvals.getByLabel('Reason')).toHaveValue('half a thought');
    await window.screenshot({ path: info.outputPath('draft.png') });
  });

  await test.step('another panel, a closed window and a reloaded one', async () => {
    await center.show('Policy');
    await app.evaluate(({ BrowserWindow }) => {
      const [control] = BrowserWindow.getAllWindows().filter((one) => one.getTitle().endsWith('Sightline'));
      control.close();
      control.show();
    });
    await window.reload();
    await expect(version).toHaveValue('"by the person"');
  });

  await test.step('a discarded edit does not run', async () => {
    await queued.click();
    await press('Edit');
    await version.fill('');
    await press('Approve');
    await expect(window.getByRole('status', { name: 'Messages' })).toContainText('Your version is empty');
    await press('Discard');
    await press('Approve');
    expect(await discarded).toEqual({ result: 'second' });
  });

  await test.step('a card that is shown again, whose grant is not given', async () => {
    await expect(version).toHaveValue('"by the person"');
    const move = (args) => (globalThis as any).sightline.invoke('tools.call', ['browser', 'evaluate', args]);
    await window.evaluate(move, { pageId, expression: "history.pushState(null, '', '/moved')" });
    await approvals.getByLabel('Grant').selectOption('Always');
    await press('Approve');
    await expect(approvals).toContainText('The target changed');
    await expect(version).toHaveValue('"by the person"');
    await expect(approvals.getByLabel('Grant')).toHaveValue('once');
    await press('Approve');
    expect(await edited).toEqual({
      result: 'by the person',
      editedByPerson: { expression: '"by the person"' },
    });
    await expect((await center.show('Policy')).getByRole('list', { name: 'Grants' })).toContainText('None');
  });

  await test.step('Activity shows both versions', async () => {
    const activity = await center.show('Activity');
    await activity.getByRole('row', { name: /editor.*evaluate.*by the person/ }).click();
    await expect(activity).toContainText(/by the person.*Before your edit.*by the agent/);
  });

  await test.step('an edit that throws is told', async () => {
    const failed = ada.fail('evaluate', { expression: '1 + 1' });
    await press('Edit');
    await version.fill('missing()');
    await press('Approve');
    expect(await failed).toMatchObject({
      error: expect.stringContaining('missing is not defined'),
      editedByPerson: { expression: 'missing()' },
    });
  });
  await ada.call('close_page', { pageId });
});
