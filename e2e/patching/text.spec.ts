import { expect, test } from '@playwright/test';
import { useStage, WAYS } from './stage.ts';

for (const way of WAYS) {
  test.describe(`Patching by text ${way}`, () => {
    const stage = useStage('vue', way, '/shop/');
    const patch = (file: string, oldText: string, newText: string) =>
      stage.agent.call('patch_code', { file, oldText, newText });
    const refusal = (file: string, oldText: string, newText: string) =>
      stage.agent.fail('patch_code', { file, oldText, newText });
    const styleOf = (css: string, property = 'padding') =>
      stage.evaluate(`getComputedStyle(document.querySelector('${css}')).${property}`);

    test('edits a script, a template and a style block of one file, and takes back each', async () => {
      const { agent, click, shows } = stage;
      await click('#count');
      expect(await patch('src/Counter.vue', '+= step', '+= step * 5')).toMatchObject({
        name: 'increment',
        line: 10,
        stateKept: true,
      });
      await patch(`${stage.app.root}/src/Counter.vue`, '{{ total }}', '{{ total }} EUR');
      await patch('Counter.vue', '0 128 0', '0 0 255');
      await click('#count');
      await shows('#price', '60 EUR');
      expect(await styleOf('#price', 'color')).toBe('rgb(0, 0, 255)');
      expect(
        (await agent.call('get_method_source', { className: 'Counter', methodName: 'increment' })).patched,
      ).toBe(true);

      await agent.call('undo');
      expect(await styleOf('#price', 'color')).toBe('rgb(0, 128, 0)');
      await agent.call('revert_patch', { className: 'Counter', methodName: 'increment' });
      await click('#count');
      await shows('#price', '70 EUR');
      await agent.call('revert_patch', { file: 'src/Counter.vue' });
      await shows('#price', '70');

      expect((await refusal('src/Counter.vue', 'count', 'sum')).code).toBe('AMBIGUOUS');
      expect((await refusal('src/Counter.vue', 'absent', '')).error).toMatch(
        /^oldText is not in .*Counter.vue/,
      );
      expect((await refusal('src/Absent.vue', 'a', 'b')).hint).toContain('Tally.vue');
      expect((await agent.fail('patch_code', { file: 'a.js', source: '1' })).hint).toContain('Pass either');
    });

    test('edits plain, linked, Sass, module and scoped styles, which outlast a reload', async () => {
      await stage.load('styles.html');
      await stage.click('#count');
      const edits = [
        ['plain.css', '1px', '11px'],
        ['linked.css', '2px', '12px'],
        ['nested.scss', '* 3', '* 13'],
        ['card.module.css', '4px', '14px'],
        ['Swatches.vue', '5px', '15px'],
      ];
      const paddings = () =>
        Promise.all(['#plain', '#linked', '#sass b', '#module', '#scoped'].map((css) => styleOf(css)));
      for (const [file, oldText, newText] of edits)
        expect(await patch(`src/styles/${file}`, oldText, newText), file).toMatchObject({ stateKept: true });
      expect(await paddings()).toEqual(['11px', '12px', '13px', '14px', '15px']);
      await stage.shows('#count', '1');
      await stage.load('styles.html');
      expect(await paddings()).toEqual(['11px', '12px', '13px', '14px', '15px']);

      expect((await refusal('nested.scss', '$unit', '$absent')).error).toContain('Undefined variable');
      expect((await refusal('_sizes.scss', '1px', '2px')).error).toContain('another style sheet imports');
      await stage.agent.call('revert_patch');
      expect(await paddings()).toEqual(['1px', '2px', '3px', '4px', '5px']);
    });
  });
}
