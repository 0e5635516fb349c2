import { expect, test } from '@playwright/test';
import { useStage, WAYS } from './stage.ts';

for (const way of WAYS) {
  test.describe(`A dev server that is down ${way}`, () => {
    const stage = useStage('react', way);

    test('takes no patch, and costs no earlier one', async () => {
      await stage.click('#count');
      await stage.patch('pricing', 'UNIT', '10', '7');
      await stage.shows('#price', '7');
      const second = await stage.edited('pricing', 'tax', '* 0', '* 1');

      stage.app.setDown(true);
      expect((await stage.agent.fail('patch_code', second)).code).toBe('UNAVAILABLE');
      // This asks the server whether the patches still hold.
      expect((await stage.agent.fail('revert_patch', { methodName: 'absent' })).hint).toContain('UNIT');
      stage.app.setDown(false);

      await stage.agent.call('patch_code', second);
      await stage.shows('#price', '14');
      await stage.agent.call('revert_patch');
      await stage.shows('#price', '10');
    });
  });
}
