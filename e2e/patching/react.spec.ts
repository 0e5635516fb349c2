import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { useStage, WAYS } from './stage.ts';

for (const way of WAYS) {
  test.describe(`Patching React ${way}`, () => {
    const stage = useStage('react', way);

    test('replaces a function in a component, keeps state, and leaves the disk alone', async () => {
      const { agent, app, click, shows } = stage;
      const onDisk = app.read('src/Counter.tsx');
      await click('#count');
      expect(await stage.patch('Counter', 'increment', 'current + 1', 'current + 5')).toMatchObject({
        success: true,
        file: 'src/Counter.tsx',
        line: 6,
        stateKept: true,
      });
      await click('#count');
      await shows('#count', '6');
      expect(app.read('src/Counter.tsx')).toBe(onDisk);
      const { components } = await agent.call('query_component', { selector: { className: 'Counter' } });
      expect(components[0].state).toEqual({ count: 6 });
      expect(await agent.call('inspect_class', { className: 'Counter' })).toMatchObject({
        line: 4,
        methods: ['increment'],
        patched: ['Counter.increment'],
        source: expect.stringContaining('current + 5'),
      });
      expect(JSON.stringify(await agent.call('get_console_logs', { type: 'warn' }))).toContain(
        'fixer hot-patched Counter.increment in src/Counter.tsx',
      );

      expect(await agent.call('revert_patch', { className: 'Counter' })).toMatchObject({ stateKept: true });
      await click('#count');
      await shows('#count', '7');
      expect(await agent.fail('revert_patch')).toMatchObject({ code: 'NOT_FOUND' });
    });

    test('patches a private function and a constant of one module, and takes back either', async () => {
      const { agent, click, shows } = stage;
      await click('#count');
      await agent.call('patch_code', {
        className: 'pricing',
        methodName: 'tax',
        source: '(net: number) => net / 2',
      });
      await shows('#price', '15');
      await stage.patch('src/pricing.ts', 'UNIT', '10', '20');
      await shows('#price', '30');
      await agent.call('revert_patch', { className: 'tax' });
      await shows('#price', '20');
      await agent.call('undo');
      await shows('#price', '30');
      await stage.load();
      await click('#count');
      await shows('#price', '30');
    });

    test('replaces a whole component, and says when new hooks cost its state', async () => {
      await stage.click('#count');
      const markup = await stage.patch(
        'Counter',
        undefined,
        '{price(count)}',
        '<b {...{}} key="k">${price(count)}</b>',
      );
      expect(markup.stateKept).toBe(true);
      await stage.shows('#price', '$10');
      const hooks = await stage.patch(
        'Counter',
        'render',
        '  const increment',
        '  useState(1);\n  const increment',
      );
      expect(hooks).toMatchObject({ stateKept: false, reset: ['Counter'] });
      await stage.shows('#price', '$0');
    });

    test('keeps the state of a class and of a store, also for a module that loads later', async () => {
      const { click, shows } = stage;
      await click('#tally');
      await click('#basket');
      await click('#visits');
      expect(await stage.patch('Tally', 'mark', 'marks + 1', 'marks + 10')).toMatchObject({
        stateKept: true,
      });
      expect(await stage.patch('useBasket', 'add', 'items + 1', 'items + 3')).toMatchObject({
        stateKept: true,
      });
      await click('#tally');
      await click('#basket');
      await click('#more');
      await shows('#tally', '11');
      await shows('#late', '4');
      await shows('#visits', '1');
      const { stores } = await stage.agent.call('list_stores');
      expect(stores.map(({ id }) => id).sort()).toEqual(['useBasket', 'useVisits']);
    });

    test('climbs past a module that declines the update, and reloads when the entry is reached', async () => {
      await stage.click('#count');
      expect(await stage.patch('Badge', 'label', 'new', 'sale')).toMatchObject({ stateKept: true });
      await stage.shows('mark', 'sale');
      await stage.shows('#count', '1');
      expect(await stage.patch('greeting', undefined, 'hello', 'hi')).toMatchObject({
        stateKept: false,
        reloaded: true,
      });
      await stage.shows('h1', 'hi');
      const stamped = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('?t='))";
      if (way === 'without the plugin') expect(await stage.evaluate(`${stamped}.length`)).toBe(0);
    });

    test('undoes patches after a reload, also the one that caused it', async () => {
      await stage.patch('Badge', 'label', 'new', 'sale');
      await stage.patch('greeting', undefined, 'hello', 'hi');
      await stage.patch('Badge', 'label', 'sale', 'gone');
      const { committed } = await stage.agent.call('list_transactions');
      expect(new Set(committed.map(({ txId }) => txId)).size).toBe(3);
      for (const { txId } of committed.toReversed())
        expect(await stage.agent.call('undo')).toMatchObject({ undone: true, txId });
      await stage.shows('h1', 'hello');
      await stage.shows('mark', 'new');
    });

    test('keeps the old code when a patch does not compile, load or render', async () => {
      const { agent, click, shows } = stage;
      await click('#count');
      const syntax = await agent.fail(
        'patch_code',
        await stage.edited('price', undefined, 'UNIT +', 'UNIT +* '),
      );
      expect(syntax.error).toMatch(/does not compile: Unexpected token \(line 2 of source\)/);
      const load = await agent.fail('patch_code', await stage.edited('pricing', 'UNIT', '10', 'explode()'));
      expect(load.error).toMatch(/taken back: its module did not load: .*exploded/);
      await shows('#price', '10');
      const render = await agent.fail('patch_code', await stage.edited('pricing', 'tax', 'net * 0', 'nett'));
      expect(render.error).toMatch(/it threw at src\/pricing.ts:4: .*nett is not defined/);
      await click('#count');
      await shows('#price', '10');
      expect((await agent.call('get_method_source', { className: 'tax' })).patched).toBeUndefined();
    });

    test('ends a patch when its file is edited', async () => {
      const { agent, app, shows } = stage;
      await stage.patch('Badge', 'Badge', '{label()}', 'patched');
      await shows('mark', 'patched');
      writeFileSync(join(app.root, 'src/Badge.jsx'), app.read('src/Badge.jsx').replace("'new'", "'edited'"));
      await shows('mark', 'edited');
      expect(await agent.fail('revert_patch')).toMatchObject({ code: 'NOT_FOUND' });
    });
  });
}
