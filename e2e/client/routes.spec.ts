import { appOn, expect, test } from './fixtures.ts';

for (const router of ['data', 'browser']) {
  test(`waits for a slow route of the ${router} router`, async ({ open }) => {
    const app = await open('routers', { path: `?router=${router}&slow=2500` });
    expect((await app.call('set_route', { hash: '/slow' })).note).toBeUndefined();
    expect(await app.call('get_route_history')).toMatchObject({ current: '/slow' });
    await app.call('undo');
    await expect(app.page.locator('h1')).toHaveText('Start');
  });
}

test('says so when a route is still loading', async ({ open }) => {
  const app = await open('routers', { path: '?router=data&slow=600000' });
  expect(await app.call('set_route', { hash: '/slow' })).toMatchObject({ status: 'loading' });
});

for (const way of ['open', 'inject'] as const) {
  test(`reload_page gives the new session once the app is back, by ${way}`, async ({
    open,
    inject,
    agent,
  }) => {
    for (const [name, className] of [
      ['plain', 'tally-counter'],
      ['writes', 'Bank'],
    ]) {
      const app = await { open, inject }[way](name);
      const { sessionId } = await app.call('reload_page');
      expect([undefined, app.sessionId]).not.toContain(sessionId);
      expect((await appOn(agent, sessionId).find(className)).state).toBeDefined();
    }
  });
}

test("a route's entry in the history has the fields of Neo.mjs's", async ({ open }) => {
  const app = await open('plain');
  await app.call('set_route', { hash: 'tab=team&page=2&open=true' });
  const { history, windowId } = await app.call('get_route_history');
  expect(history[0]).toMatchObject({ hash: { tab: 'team', page: 2, open: true }, windowId });
});
