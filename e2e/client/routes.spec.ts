import { expect, test } from './fixtures.ts';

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
