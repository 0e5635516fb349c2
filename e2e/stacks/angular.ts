import { expect, test } from '@playwright/test';
import { read } from '../browser/fixtures.ts';
import type { Shop } from './shop.ts';

export function angularTests(shop: Shop) {
  const text = () => read(shop.agent, 'document.body.innerText');

  test('inputs, plain fields, subjects and forms are read, written and undone', async () => {
    const { app } = shop;
    const { props, state, computed } = await app.find('Counter');
    expect({ props, state, computed }).toEqual({
      props: { step: 1 },
      state: { count: 0, history: [] },
      computed: { double: 0, unread: '[computed, not run]', loud: '[getter, not run]' },
    });
    expect((await app.find('Order')).state).toEqual({
      address: { value: { city: '' }, status: 'INVALID', errors: { city: { required: true } } },
      note: { text: '' },
    });

    const before = await text();
    await app.set('Counter', { 'state.history': [5] });
    await app.set('Product', { 'props.name': 'Mate', 'props.cents': 1 });
    await app.modify('CartStore', { coupon$: 'spring' });
    await app.set('Order', { 'state.address.value.city': 'Oslo', 'state.note.text': 'Ring' });
    expect(await text()).toMatch(/Mate \$0\.01[^]*\[5\][^]*Coupon: spring/);
    const fields = `[...document.querySelectorAll('input')].map(({ value }) => value)`;
    expect(await read(shop.agent, fields)).toEqual(['Oslo', 'Ring']);
    for (let count = 0; count < 4; count++) await app.call('undo');
    expect([await text(), await read(shop.agent, fields)]).toEqual([before, ['', '']]);

    const id = await app.idOf('Counter');
    const refusal = await app.fail('set_instance_properties', { id, properties: { 'state.double': 1 } });
    expect(refusal.error).toContain('computed');
    await app.call('call_method', { id, method: 'increment' });
    const typed = await shop.agent.call('fill', { target: { role: 'textbox', name: 'City' }, value: 'Rome' });
    expect(typed.components[0].changes).toContainEqual({
      path: 'state.address.value.city',
      before: '',
      after: 'Rome',
    });
    expect([await shop.count(), await read(shop.agent, 'appCalls')]).toEqual([1, []]);
  });

  test("NgRx's two kinds of store are read and changed", async () => {
    const { app } = shop;
    expect((await shop.press('Wish')).stores).toEqual([
      { id: 'wishes', kind: 'service', changes: [{ path: 'titles.1', after: 'Pot' }] },
      { id: 'ngrx', changes: [{ path: 'likes', before: 0, after: 1 }] },
    ]);
    await app.modify('wishes', { titles: ['Cup'] });
    await app.call('modify_state_provider', { providerId: 'ngrx', action: { type: 'liked' } });
    expect(await text()).toContain('Cup 2');
    const refusal = await app.fail('modify_state_provider', { providerId: 'ngrx', data: { likes: 9 } });
    expect(refusal.hint).toContain('action');
  });

  test('a patch to a template keeps the state', async () => {
    await shop.press('More');
    const patch = { file: 'counter.html', oldText: '>More<', newText: '>Plus<' };
    expect(await shop.app.call('patch_code', patch)).toMatchObject({ stateKept: true });
    await shop.press('Plus');
    expect(await shop.count()).toBe(2);
    expect(await shop.app.call('save_patch')).toMatchObject({ files: ['src/app/counter.html'] });
    await shop.app.call('revert_patch');
  });
}
