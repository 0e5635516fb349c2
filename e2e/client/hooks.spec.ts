import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures.ts';

const library = (name) => fileURLToPath(new URL(`../apps/libraries/node_modules/${name}`, import.meta.url));
const REACT_18 = { resolve: { alias: { react: library('react'), 'react-dom': library('react-dom') } } };

for (const [version, config] of [
  [19, undefined],
  [18, REACT_18],
] as const) {
  test(`React ${version}: names hooks among those of libraries, without calling a component`, async ({
    open,
  }) => {
    const app = await open('hooks', { config });
    await app.page.locator('#late').waitFor();
    const calls = await app.page.evaluate('calls.count');
    expect(await app.find('Library')).toMatchObject({
      state: { first: 'a', second: 'a', third: 'a', books: 3, value: 1 },
      context: { Session: { busy: false } },
    });
    expect(await app.get('Field', 'state.size', 'state.value')).toEqual({
      'state.size': 10,
      'state.value': 10,
    });
    expect((await app.find('Late')).state).toEqual({ early: 1, late: 2 });
    const { components } = await app.call('query_component', { selector: { className: 'Mixed' } });
    expect(components.map(({ state }) => state)).toEqual([
      { label: 'mixed' },
      { 0: false, 1: false, 2: 'mixed' },
    ]);
    expect(await app.page.evaluate('calls.count')).toBe(calls);

    await app.set('Library', { 'state.second': 'b', 'state.third': 'c' });
    expect((await app.set('Library', { 'context.Session.signedIn': true })).note).toBeUndefined();
    expect(await app.page.textContent('#next')).toBe('a b c 1 false true');

    expect((await app.click('next')).components).toMatchObject([
      { className: 'Library', changes: [{ path: 'state.value', before: 1, after: 2 }] },
    ]);
    expect((await app.click('reverse')).components).toMatchObject([
      {
        className: 'Rows',
        changes: [{ path: 'state.rows', before: '[30 items]', after: '[30 items, reordered]' }],
      },
      {
        className: 'Row',
        otherInstances: 29,
        changes: [{ path: 'state.marked', before: false, after: true }],
      },
    ]);
  });
}
