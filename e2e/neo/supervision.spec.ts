import fc from 'fast-check';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { expect, shareWorld, test } from './fixtures.ts';

const NEXT_COUNT = { className: 'Fixture.MainController', methodName: 'nextCount' };

test.describe('history', () => {
  const neo = shareWorld();
  const history = () => neo.host.servers['neural-link'].history;
  test.afterEach(() => history().undoAllBy('ada'));

  test('any sequence of writes, then undo of all, restores the app', async () => {
    const button = fc.constantFrom('save-button', 'window-button');
    const properties = fc.record(
      {
        text: fc.string({ unit: 'grapheme', maxLength: 5 }),
        disabled: fc.boolean(),
        hidden: fc.boolean(),
        width: fc.integer({ min: 50, max: 200 }),
        cls: fc.subarray(['a', 'b']),
        style: fc.dictionary(fc.constantFrom('color', 'backgroundColor'), fc.constantFrom('red', 'blue')),
      },
      { requiredKeys: ['text'] },
    );
    const write = fc.oneof(
      fc.tuple(fc.constant('set_instance_properties'), fc.record({ id: button, properties })),
      fc
        .nat(9)
        .map((count) => [
          'modify_state_provider',
          { providerId: 'app-state', data: { count, user: { name: `n${count}` } } },
        ]),
      fc.nat(3).map((id) => ['set_route', { hash: `/people/${id}` }]),
      fc.nat().map((n) => ['patch_code', { ...NEXT_COUNT, source: `() => ${n}` }]),
      button.map((componentId) => ['remove_component', { componentId }]),
      fc.constant(['create_component', { parentId: 'toolbar', config: { ntype: 'button', text: 'New' } }]),
      fc
        .constantFrom(
          'revert_patch',
          'undo',
          'redo',
          'begin_transaction',
          'commit_transaction',
          'abort_transaction',
        )
        .map((tool) => [tool, {}]),
    );
    const picture = async () => ({
      url: neo.page.url(),
      state: (await neo.call('inspect_state_provider', { providerId: 'app-state' })).data,
      tree: await neo.call('get_component_tree'),
      code: await neo.call('get_method_source', NEXT_COUNT),
      shown: await neo.page.locator('#toolbar > *').evaluateAll((nodes) =>
        nodes.map((node) => {
          const { color, backgroundColor, width } = getComputedStyle(node);
          return [node.id, node.textContent, [...node.classList].sort(), color, backgroundColor, width];
        }),
      ),
    });

    await neo.page.goto(`${neo.app.url}#/home`);
    await expect(neo.page.locator('#status-label')).toContainText('home');
    const start = await picture();
    const restores = fc.asyncProperty(fc.array(write, { minLength: 4, maxLength: 14 }), async (writes) => {
      for (const [tool, args] of writes) await neo.raw(tool as string, args as object);
      await neo.call('commit_transaction');
      let last;
      do last = await neo.call('undo');
      while (last.undone);
      expect(last.reason).toBe('nothing-to-undo');
      await expect.poll(picture).toEqual(start);
    });
    await fc.assert(restores, { seed: 20261225, numRuns: 15, endOnFailure: true });
  });

  test('a value that has changed since is not overwritten, and a transaction is undone whole or not at all', async () => {
    const earlier = (await neo.set('window-button', { text: 'Earlier' }),
    await neo.call('list_transactions')).committed.at(-1);
    await neo.call('begin_transaction', { name: 'rename' });
    await neo.set('name-field', { value: 'Agent' });
    await neo.set('save-button', { text: 'Store' });
    expect(await neo.call('commit_transaction')).toEqual({ committed: true, txId: 'batch:rename', ops: 2 });
    await neo.page.getByRole('textbox').fill('Person');
    await expect.poll(() => neo.read('name-field', 'value')).toBe('Person');

    expect(await neo.call('undo')).toMatchObject({
      undone: false,
      reason: expect.stringContaining('value of name-field has changed since'),
    });
    expect([await neo.read('name-field', 'value'), await neo.read('save-button', 'text')]).toEqual([
      'Person',
      'Store',
    ]);
    expect((await neo.call('undo', { txId: earlier.txId })).undone).toBe(true);
    expect(await history().undoAllBy('ada')).toMatchObject({
      undone: 1,
      skipped: [{ label: 'set value on name-field' }],
    });
    await neo.page.getByRole('textbox').fill('Agent');
    await expect.poll(() => neo.read('name-field', 'value')).toBe('Agent');
  });

  test("an undo leaves another agent's later change, even one of the same value", async () => {
    const grace = await connectHttp(neo.host, { name: 'grace' });
    const text = (id, value) => ['set_instance_properties', { id, properties: { text: value } }];
    const count = (value) => ['modify_state_provider', { providerId: 'app-state', data: { count: value } }];
    const patch = (step) => ['patch_code', { ...NEXT_COUNT, source: `nextCount(n) { return n + ${step}; }` }];
    const route = (hash) => ['set_route', { hash }];
    const create = ['create_component', { parentId: 'toolbar', config: { ntype: 'button', id: 'extra' } }];
    for (const [own, ...later] of [
      [text('save-button', '10'), text('save-button', '20'), text('save-button', '10')],
      [count(10), count(20), count(10)],
      [patch(10), patch(20), patch(10)],
      [route('ten'), route('twenty'), route('ten')],
      [create, text('extra', 'Hers')],
    ]) {
      await neo.call(...own);
      for (const write of later) await grace.call(...write);
      expect((await neo.call('undo')).reason).toContain('grace wrote there last');
      expect(await history().undoAllBy('ada')).toMatchObject({ undone: 0, skipped: [{}] });
      expect(await history().undoAllBy('grace')).toEqual({ undone: later.length, skipped: [] });
      expect((await neo.call('undo')).undone).toBe(true);
    }
    await grace.close();
  });

  test('a refused undo gives no secret away', async () => {
    const setKey = (apiKey) =>
      neo.call('modify_state_provider', { providerId: 'app-state', data: { apiKey } });
    await setKey('first');
    const { txId } = (await neo.call('list_transactions')).committed.at(-1);
    await setKey('open sesame');
    expect((await neo.call('undo', { txId })).reason).toBe(
      'undo-denied: apiKey of app-state has changed since.',
    );
  });

  test('the person undoes one call, and the agent cannot redo it', async () => {
    await neo.set('save-button', { text: 'One' });
    await neo.set('window-button', { text: 'Two' });
    const { callId, values } = history().list().at(-2);
    expect(values).toEqual([{ path: 'text', before: 'Save', after: 'One' }]);
    await history().undoCall(callId);
    expect([history().stateOf(callId), await neo.read('window-button', 'text')]).toEqual(['undone', 'Two']);
    expect((await neo.call('redo')).redone).toBe(false);
    await history().redoCall(callId);
    await expect(neo.page.locator('#save-button')).toHaveText('One');
  });

  test('a transaction locks what it wrote, until it is aborted or its agent leaves', async () => {
    const grace = await connectHttp(neo.host, { name: 'grace' });
    const write = (id) => ['set_instance_properties', { id, properties: { disabled: false } }] as const;
    await grace.call('begin_transaction');
    await grace.call('set_instance_properties', { id: 'save-button', properties: { text: 'Mine' } });
    await grace.call('modify_state_provider', { providerId: 'app-state', data: { count: 5 } });
    for (const id of ['save-button', 'toolbar', 'app-state']) {
      expect(await neo.fail(...write(id))).toMatchObject({
        code: 'CONFLICT',
        error: expect.stringContaining('held by grace'),
      });
    }
    await neo.call(...write('window-button'));

    expect(await grace.call('abort_transaction')).toMatchObject({ aborted: true, reverted: 2 });
    await expect(neo.page.locator('#toolbar')).toContainText(/Save.*saved 0/);
    await neo.call(...write('save-button'));

    await grace.call('begin_transaction');
    await grace.call(...write('toolbar'));
    await neo.fail(...write('save-button'));
    neo.host.agents.disconnect('grace');
    await neo.call(...write('save-button'));
    await grace.close();
  });
});

test.describe('with every change asked about', () => {
  const neo = shareWorld({ host: { allow: [], policy: { preset: 'supervised' } } });

  test('a waiting write is shown as before and after, with its component outlined', async () => {
    const denied = neo.fail('set_instance_properties', { id: 'save-button', properties: { text: 'Store' } });
    const { id, preview } = await neo.host.nextRequest();
    expect(preview).toEqual({
      kind: 'values',
      subject: 'save-button',
      changes: [{ path: 'text', before: 'Save', after: 'Store' }],
    });
    await expect(neo.page.locator('#save-button')).toHaveCSS('outline-style', 'solid');
    neo.host.approvals.decide(id, { approved: false, reason: 'Keep it' });
    expect((await denied).error).toContain('Keep it');
    await expect(neo.page.locator('#save-button')).not.toHaveAttribute('style', /outline/);
    await expect(neo.page.locator('#save-button')).toHaveText('Save');
  });

  test('a patch is shown against the running source, and applied as the person edited it', async () => {
    expect((await neo.fail('patch_code', { ...NEXT_COUNT, source: 'nextCount( {' })).code).toBe(
      'INVALID_ARGUMENT',
    );
    const patched = neo.call('patch_code', {
      ...NEXT_COUNT,
      source: 'nextCount(count) { return count + 10 }',
    });
    const { id, preview } = await neo.host.nextRequest();
    expect(preview).toMatchObject({
      kind: 'code',
      before: expect.stringContaining('count + 1'),
      editableArgument: 'source',
    });
    neo.host.approvals.decide(id, { approved: true, edited: 'nextCount(count) { return count + 7 }' });
    await patched;
    await neo.page.locator('#save-button').click();
    await expect(neo.page.locator('#status-label')).toContainText('saved 7');
  });
});
