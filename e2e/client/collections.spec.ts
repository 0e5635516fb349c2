import { expect, test } from './fixtures.ts';

/** mobx-react-lite works with MobX 6 as it is, but checks for 7. */
const allowMobx6 = {
  name: 'allow-mobx-6',
  transform: (code, id) => (id.includes('mobx-react-lite') ? code.replace('>= 7', '>= 6') : undefined),
};
const OLDER = { plugins: [allowMobx6], resolve: { alias: { immutable: 'immutable-4', mobx: 'mobx-6' } } };

for (const [build, options] of Object.entries({
  'the latest versions': {},
  'older versions in production': { production: true, config: OLDER },
})) {
  test(`Immutable.js reads and writes as its data, with ${build}`, async ({ open }) => {
    const app = await open('values/react', options);
    const query = async (selector) => (await app.call('query_component', { selector })).components;
    const [{ id }] = await query({ text: 'OrderedSet' });
    const set = (properties) => app.call('set_instance_properties', { id, properties });
    expect(
      (await app.call('get_instance_properties', { id, properties: ['state.0'] })).properties['state.0'],
    ).toEqual({
      people: [{ name: 'Ada', age: 36 }],
      byId: { $map: [[7, { plain: { size: 1 } }]] },
      tags: { $set: ['a'] },
      trail: ['top', 'bottom'],
    });
    expect(await query({ 'props.person': { name: 'Ada' } })).toHaveLength(1);

    const before = await app.page.textContent('#collections');
    const { note } = await set({
      'state.0.people.0.age': 37,
      'state.0.people.1': { name: 'Grace' },
      'state.0.byId.8': { plain: { size: 2 } },
      'state.0.tags': ['b', 'c'],
      'state.0.trail.1': 'last',
    });
    expect(note).toBeUndefined();
    expect(await app.page.textContent('#collections')).toBe(
      'List [ Person { name: "Ada", age: 37 }, Person { name: "Grace", age: 0 } ] ' +
        'OrderedMap { 7: Map { "plain": [object Object] }, 8: Map { "plain": [object Object] } } ' +
        'OrderedSet { "b", "c" } Stack [ "top", "last" ]',
    );
    await app.call('undo');
    expect(await app.page.textContent('#collections')).toBe(before);
    await expect(set({ 'state.0.people.0.height': 1 })).rejects.toThrow('Its fields are: name, age');

    expect((await app.call('list_stores')).stores).toContainEqual({
      id: 'redux',
      kind: 'redux',
      keys: ['todos', 'archive'],
    });
    expect((await app.click('finish')).stores).toMatchObject([
      { id: 'redux', changes: [{ path: 'todos.0.done', before: false, after: true }] },
    ]);
    await app.modify('redux', { archive: [{ title: 'Jam' }], filter: 'all' });
    expect(await app.page.textContent('#redux')).toContain(
      '"archive": List [ Map { "title": "Jam" } ], "filter": "all"',
    );
    await app.call('undo');
    expect(await app.store('redux')).toEqual({ todos: [{ title: 'Tea', done: true }], archive: [] });
  });

  test(`MobX reads and writes as its data, with ${build}`, async ({ open }) => {
    const app = await open('values/react', options);
    const warnings = [];
    app.page.on('console', (message) => warnings.push(message.text()));
    const shown = () => app.page.textContent('#shop');
    const before = await shown();
    const stores = (await app.call('list_stores')).stores.filter(({ kind }) => kind === 'mobx');
    expect(stores.map(({ keys }) => keys.join()).sort()).toEqual([
      'lines,stock,tags',
      'open',
      'user',
      'value',
      'value',
    ]);
    const [basket, local] = ['lines', 'open'].map((key) => stores.find(({ keys }) => keys.includes(key)).id);
    const data = await app.store(basket);
    expect(data).toMatchObject({
      lines: [{ name: 'tea', quantity: 1 }, { name: 'jam' }],
      stock: { $map: [['tea', 5]] },
      tags: { $set: ['new'] },
      summary: '1 tea,1 jam',
      audited: '[computed, not run]',
    });

    await app.call('begin_transaction');
    await app.modify(basket, { lines: data.lines.toReversed(), stock: { jam: 2 }, tags: ['old'] });
    await app.modify(basket, { 'lines.0.quantity': 3, 'lines.1': { quantity: 4 } });
    await app.modify('session', { user: 'Grace' });
    await app.modify(local, { open: true });
    const [{ id }] = (await app.call('query_component', { selector: { text: 'Sell' } })).components;
    expect(
      (await app.call('set_instance_properties', { id, properties: { 'props.box': 2 } })).note,
    ).toBeUndefined();
    await app.call('commit_transaction');
    expect(await shown()).toBe('3 jam,4 tea | tea,5,jam,2 | old | Grace | true | first | 2');
    expect(await app.page.evaluate('summaries')).toEqual(['1 tea,1 jam', '1 jam,1 tea', '3 jam,4 tea']);
    await app.call('undo');
    expect(await shown()).toBe(before);

    for (const sold of [1, 2]) {
      expect((await app.click('sell')).stores).toMatchObject([
        {
          id: basket,
          changes: [
            { path: 'lines.0.quantity', before: sold, after: sold + 1 },
            { path: 'stock.tea', before: 6 - sold, after: 5 - sold },
          ],
        },
      ]);
    }
    const [notes, ...others] = (await app.click('note')).stores;
    expect([notes, ...others]).toMatchObject([{ changes: [{ path: 'value.1', after: 'second' }] }]);
    await app.modify(notes.id, { value: ['only'] });
    await app.call('call_method', { id: basket, method: 'sell' });
    expect(await shown()).toBe('4 tea,1 jam | tea,2 | new | Ada | false | only | 1');
    expect(await app.page.evaluate('touched')).not.toContain('computed');
    expect(warnings).toEqual([]);
  });
}
