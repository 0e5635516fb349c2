import { expect, test } from '@playwright/test';
import { useStage, WAYS } from './stage.ts';

for (const way of WAYS) {
  test.describe(`Patching Vue ${way}, under a base path`, () => {
    const stage = useStage('vue', way, '/shop/');

    test('replaces a function of <script setup>, and keeps its refs', async () => {
      const { agent, click, shows } = stage;
      await click('#count');
      expect(await stage.patch('Counter', 'increment', '+= step', '+= step * 5')).toMatchObject({
        line: 9,
        stateKept: true,
      });
      await click('#count');
      await shows('#count', '6');
      await agent.call('revert_patch', { className: 'Counter', methodName: 'increment' });
      await click('#count');
      await shows('#count', '7');
    });

    test('replaces a method, a plain function and a Pinia action', async () => {
      const { click, shows } = stage;
      const buttons = ['#tally', '#count', '#basket'];
      for (const button of buttons) await click(button);
      await stage.patch('Tally', 'mark', 'this.marks++', 'this.marks += 10');
      await stage.patch('Counter', 'price', '* 10', '* 7');
      expect(await stage.patch('shopping', 'add', '+= 1', '+= 3')).toMatchObject({ stateKept: true });
      for (const button of buttons) await click(button);
      await shows('#tally', '11');
      await shows('#price', '14');
      await shows('#basket', '4');

      expect((await stage.agent.call('revert_patch')).reverted).toHaveLength(3);
      await click('#basket');
      await shows('#basket', '5');
      await shows('#price', '20');
    });

    test('replaces a template or the whole file, with scoped styles still in force', async () => {
      const { agent, click, shows, evaluate } = stage;
      await click('#count');
      await evaluate("void (document.querySelector('#count').kept = true)");
      await stage.patch('Counter', 'template', '{{ total }}', '{{ total as number }} by {{ step }}');
      await shows('#price', '10 by 1');
      expect(await evaluate("document.querySelector('#count').kept")).toBe(true);
      expect(await evaluate("getComputedStyle(document.querySelector('#price')).color")).toBe(
        'rgb(0, 128, 0)',
      );

      await stage.patch('Counter', undefined, 'price(count.value)', 'price(count.value) + 1');
      await shows('#price', '11 by 1');
      const broken = await agent.fail(
        'patch_code',
        await stage.edited('Counter', 'render', '<output', '<output v-else-if'),
      );
      expect(broken.error).toContain('does not compile');
      await agent.call('revert_patch', { className: 'Counter.vue' });
      await shows('#price', '10');
    });
  });
}
