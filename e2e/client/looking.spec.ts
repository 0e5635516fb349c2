import { expect, test } from './fixtures.ts';

const GETTER = '[getter, not run]';
const COMPUTED = '[computed, not run]';

async function readEverything(app) {
  await app.call('query_component', { selector: {}, maxTokens: 100_000 });
  for (const { id } of (await app.call('list_stores')).stores) await app.store(id);
  await app.call('get_route_history');
}

const withText = async (app, text) =>
  (await app.call('query_component', { selector: { text }, maxTokens: 20_000 })).components[0];

for (const production of [false, true]) {
  const build = production ? 'production' : 'development';

  test(`React in ${build}: reading runs no code that could have an effect`, async ({ open }) => {
    const app = await open('values/react', { production });
    // React's development build reads props for its own profiler.
    await app.page.evaluate('touched.length = 0');
    await readEverything(app);
    const { id, state } = await withText(app, 'Clicked');
    const [name] = Object.keys(state);
    expect(state[name].things).toEqual({
      order: {
        $class: expect.any(String),
        lines: [{ price: 2 }, { price: 3 }],
        reads: 0,
        id: 7,
        total: 5,
        counted: GETTER,
        sorted: GETTER,
        described: GETTER,
        taxed: GETTER,
        $json: '[toJSON, not run]',
      },
      shelf: { $map: [['a', 1]] },
      tracked: { name: 'Ada', list: [1] },
      virtual: '[Proxy, not run]',
      lazy: '[lazy Seq, not run]',
      thenable: { then: 'ƒ then()' },
      note: GETTER,
    });
    expect(await app.page.evaluate('touched')).toEqual([]);

    // TanStack Query and Valtio render again for whatever has been read through their proxies.
    const renders = await app.page.evaluate('renders');
    await app.click('unread');
    expect(await app.page.evaluate('renders')).toBe(renders);

    expect(JSON.stringify(await app.click('touchy'))).not.toContain('not run');
    expect(JSON.stringify(await app.call('get_console_logs'))).toContain('Error: late');
    expect(await app.page.evaluate('touched')).toEqual([]);

    const path = `state.${name}.things.note`;
    const write = (value) => ({ id, properties: { [path]: value } });
    expect((await app.fail('set_instance_properties', write(GETTER))).error).toContain('not read');
  });

  test(`Vue in ${build}: a computed value is read from its cache, or is unknown`, async ({ open }) => {
    const app = await open('values/vue', { production });
    await app.page.evaluate('touched.length = 0');
    await readEverything(app);
    expect((await app.find('Classic')).computed).toEqual({ label: '2 ticks', next: 3, hidden: COMPUTED });
    expect((await app.call('inspect_state_provider', { providerId: 'shelf' })).getters).toEqual({
      size: 1,
      audited: COMPUTED,
    });
    expect(await app.page.evaluate('touched')).toEqual([]);

    await app.click('add');
    if (!production) {
      expect(await app.find('App')).toMatchObject({
        state: { custom: 'typed', names: ['Ada'], classic: '[Classic instance]' },
        computed: { shown: 4, unused: COMPUTED, once: { $stale: 1 } },
      });
    }
    expect(await app.page.evaluate('touched')).toEqual(['shown', 'custom']);

    const [names] = Object.entries((await app.find('App')).state).find(([, value]) => value?.[0] === 'Ada');
    await app.set('App', { [`state.${names}.1`]: 'Grace' });
    expect(await app.page.textContent('#add')).toContain('List [ "Ada", "Grace" ]');
  });
}
