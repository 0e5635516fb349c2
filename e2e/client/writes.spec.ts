import { expect, test } from './fixtures.ts';

for (const production of [false, true]) {
  const build = production ? 'production' : 'development';

  test(`a context write sets only state that the value is made of, in ${build}`, async ({ open }) => {
    const app = await open('writes', { production });
    const shown = () => app.page.locator('#shell, #reader').allTextContents();
    expect((await app.modify('Panel', { pinned: false })).note).toBeUndefined();
    expect(await shown()).toEqual(['saving false, wide true, pinned false', 'locked false, pinned false']);
    await app.call('undo');
    // No state is behind this one, and a production build cannot override it.
    const locking = { providerId: 'Panel', data: { locked: true } };
    if (production) expect((await app.fail('modify_state_provider', locking)).code).toBe('UNSUPPORTED');
    else expect((await app.call('modify_state_provider', locking)).note).toContain('lasts only until');
    expect(await shown()).toEqual([
      'saving false, wide true, pinned true',
      `locked ${!production}, pinned true`,
    ]);
  });
}
