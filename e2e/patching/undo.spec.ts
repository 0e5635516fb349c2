import { expect, test } from '@playwright/test';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { useStage } from './stage.ts';

test.describe('Two agents that patch one file', () => {
  const stage = useStage('react', 'with the plugin');
  let other;
  test.beforeAll(async () => void (other = await connectHttp(stage.host, { name: 'other' })));
  test.afterAll(() => other.close());
  const tax = (rate: number) => ({
    className: 'pricing',
    methodName: 'tax',
    source: `(net: number) => net * ${rate}`,
  });

  test("each undo and redo their own function, and leave the other's", async () => {
    const { agent, shows } = stage;
    await stage.click('#count');
    await stage.patch('src/pricing.ts', 'UNIT', '10', '20');
    await other.call('patch_code', tax(0.5));
    await shows('#price', '30');
    for (const [who, tool, price] of [
      [agent, 'undo', '15'],
      [agent, 'redo', '30'],
      [agent, 'undo', '15'],
      [other, 'undo', '10'],
      [agent, 'redo', '20'],
      [other, 'redo', '30'],
    ]) {
      expect((await who.call(tool)).reason).toBeUndefined();
      await shows('#price', price);
    }
  });

  test('cannot undo a patch that the other has made again', async () => {
    await stage.click('#count');
    await stage.agent.call('patch_code', tax(1));
    for (const rate of [2, 1]) await other.call('patch_code', tax(rate));
    expect((await stage.agent.call('undo')).reason).toBe(
      'undo-denied: tax of src/pricing.ts has changed since: other wrote there last.',
    );
    await stage.shows('#price', '20');
  });

  test("cannot undo a component's patch once the other has patched a function in it", async () => {
    await stage.patch('Counter', undefined, '{price(count)}', '${price(count)}');
    await other.call('patch_code', await stage.edited('Counter', 'increment', 'current + 1', 'current + 5'));
    expect((await stage.agent.call('undo')).undone).toBe(false);
    expect([(await other.call('undo')).undone, (await stage.agent.call('undo')).undone]).toEqual([
      true,
      true,
    ]);
    await stage.shows('#price', '0');
  });
});
