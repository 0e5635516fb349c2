import { expect, test } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveCopy } from './apps.ts';
import { WAYS } from './stage.ts';

for (const way of WAYS) {
  test(`a test asserts the state after its fix, and is verified ${way}`, async () => {
    const hasPlugin = way === 'with the plugin';
    const host = await serve({ config: { allow: ['code'], allowHotPatching: !hasPlugin } });
    const app = await serveCopy('vue', hasPlugin ? { hotPatching: true, home: host.home } : undefined);
    const agent = await connectHttp(host, { name: 'fixer', project: app.root });
    const file = 'src/Counter.vue';
    try {
      await agent.call('open_page', { url: app.url });
      await agent.call('click', { target: { css: '#count' } });
      await agent.call('patch_code', { file, oldText: '{{ total }}', newText: '{{ total }} EUR' });
      await agent.call('click', { target: { css: '#count' } });
      const { code, skipped } = await agent.call('export_test');
      expect(skipped).toEqual([]);
      expect(code.match(/\.click\(\)/g)).toHaveLength(2);
      expect(code).toContain("(page).toShow('20 EUR')");
      expect(code).not.toContain("(page).toShow('10')");

      // The patch is in force with the plugin, and has been saved without it.
      if (!hasPlugin) await agent.call('save_patch');
      expect(await agent.call('verify_test')).toMatchObject({
        verified: true,
        withPatch: { passed: true },
        withoutPatch: { passed: false, failure: 'The page does not show "20 EUR".' },
      });
      expect(await agent.call('take_snapshot')).toContain('20 EUR');
    } finally {
      await agent.close();
      await Promise.all([app.close(), host.close()]);
    }
  });
}

test('a fix that corrects the page in place needs no second try', async () => {
  const host = await serve({ config: { allow: ['code'], allowHotPatching: true } });
  const app = await serveCopy('vue');
  const agent = await connectHttp(host, { name: 'fixer', project: app.root });
  try {
    app.edit('src/Counter.vue', '{{ total }}', 'Total: {{ total + 1 }}');
    await agent.call('open_page', { url: app.url });
    await agent.call('click', { target: { css: '#count' } });
    await agent.call('patch_code', { file: 'src/Counter.vue', oldText: 'total + 1', newText: 'total' });
    const { code } = await agent.call('export_test');
    expect(code.match(/expect\(page\).*/g)).toEqual([
      "expect(page).toShow('Total: 10');",
      "expect(page).not.toShow('Total: 11');",
    ]);
  } finally {
    await agent.close();
    await Promise.all([app.close(), host.close()]);
  }
});
