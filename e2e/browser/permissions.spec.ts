import { connectHttp } from '../../services/testing/mcp-client.ts';
import { button, expect, launch, launchCenter, onBothBackends, test } from './fixtures.ts';

const NAMES = ['clipboard-read', 'geolocation', 'notifications', 'camera', 'microphone'];
const evaluate = async (agent, expression) => (await agent.call('evaluate', { expression })).result;

/** Every other permission must be denied. */
async function grantedTo(agent) {
  const query = `Promise.all(${JSON.stringify(NAMES)}.map(async (name) => (await navigator.permissions.query({ name })).state))`;
  const states = await evaluate(agent, query);
  return NAMES.filter((_, index) => states[index] !== 'denied');
}

onBothBackends((backend) => {
  test('denies a request, says how to grant it, and grants it to that agent and origin', async ({
    agent,
    open,
    host,
    site,
  }) => {
    await open('/prompts');
    expect(await grantedTo(agent)).toEqual([]);
    expect((await agent.call('click', button('Locate'))).browser).toEqual([
      expect.stringMatching(/geolocation permission: denied.*emulate/),
    ]);
    expect((await agent.call('click', button('Notify'))).browser).toEqual([
      expect.stringContaining('permissions: ["notifications"]'),
      expect.stringContaining('"Ready" was not shown'),
    ]);

    expect((await agent.call('emulate', { permissions: ['geolocation'] })).note).toContain('no position');
    expect((await agent.call('click', button('Locate'))).browser).toEqual([
      expect.stringContaining('got none'),
    ]);
    await agent.call('emulate', {
      permissions: ['notifications'],
      geolocation: { latitude: 48.2, longitude: 16.4 },
    });
    await open('/prompts');
    const located = await agent.call('click', button('Locate'));
    expect(located.browser).toEqual(['The page asked for the geolocation permission: granted.']);
    expect(JSON.stringify(located.dom)).toContain('At 48.2');
    expect(await grantedTo(agent)).toEqual(['geolocation', 'notifications']);

    const other = await connectHttp(host, { name: 'other' });
    await other.call('open_page', { url: site.url('/me') });
    expect(await grantedTo(other)).toEqual([]);
    await other.call('close_page');
    await other.close();
    await open(site.url('/me', 'localhost'));
    expect(await grantedTo(agent)).toEqual([]);
    await open('/me');
    await agent.call('emulate', { reset: true });
    expect(await grantedTo(agent)).toEqual([]);
  });

  test('lets a page read the clipboard only past the gate', async ({ agent, open, site }) => {
    await open('/prompts');
    for (const name of ['clipboard-read', 'camera', 'microphone'])
      expect((await agent.fail('emulate', { permissions: [name] })).code).toBe('DENIED');
    expect((await agent.call('click', button('Paste'))).browser).toEqual([
      expect.stringContaining('clipboard-read permission: denied'),
    ]);

    const host = await launch(backend, { allow: ['code', 'external'] });
    try {
      const trusted = await connectHttp(host, { name: 'trusted' });
      await trusted.call('open_page', { url: site.url('/prompts') });
      await trusted.call('emulate', { permissions: ['clipboard-read', 'clipboard-write'] });
      await trusted.call('click', button('Copy code'));
      expect(JSON.stringify((await trusted.call('click', button('Paste'))).dom)).toContain('code-17');
      await trusted.call('close_page');
      await trusted.call('open_page', { url: site.url('/me') });
      expect(await grantedTo(trusted)).toEqual([]);
      await trusted.close();
    } finally {
      await host.close();
    }
  });
});

test("keeps the person's clipboard and tabs apart from an agent's in the desktop app", async ({ site }) => {
  const center = await launchCenter({ allow: ['code'], deny: ['external'] });
  try {
    const agent = await connectHttp(center, { name: 'helper' });
    const panel = await center.show('Browser');
    for (const [path, title] of [
      ['/me', 'Me'],
      ['/prompts', 'Prompts'],
    ]) {
      await panel.getByRole('button', { name: 'New tab' }).click();
      await panel.getByLabel('Address').fill(site.url(path));
      await panel.getByLabel('Address').press('Enter');
      await expect(panel.getByRole('button', { name: `You ${title}` })).toBeVisible();
    }
    await panel.getByLabel('Hand this tab to an agent').selectOption('helper');
    await center.window.getByRole('button', { name: 'Hand over' }).click();
    await expect(panel.getByRole('button', { name: 'helper Prompts' })).toBeVisible();

    // The handed tab shares its partition and its origin with the tab that the person kept.
    await agent.call('emulate', { geolocation: { latitude: 1, longitude: 2 } });
    expect(await grantedTo(agent)).toEqual(['geolocation']);
    const personsState = await center.app.evaluate(
      ({ webContents }, url) =>
        webContents
          .getAllWebContents()
          .find((contents) => contents.getURL() === url)
          .executeJavaScript(
            `navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)`,
          ),
      site.url('/me'),
    );
    expect(personsState).toBe('denied');

    const paste = { key: 'ControlOrMeta+v', target: { name: 'Town' } };
    await agent.call('click', button('Copy code'));
    await agent.call('press_key', paste);
    await center.app.evaluate(({ clipboard }) => clipboard.writeText('private'));
    expect((await agent.fail('press_key', paste)).code).toBe('DENIED');
    expect(await evaluate(agent, 'order.elements[0].value')).toBe('code-17');
    await agent.close();
  } finally {
    await center.close();
  }
});
