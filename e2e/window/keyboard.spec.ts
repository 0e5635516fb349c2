import { once } from 'node:events';
import { createServer } from 'node:http';
import { stopListening } from '../../services/base/net/listen.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { startDisplay } from './display.ts';
import { expect, makeSmall, tabAt, test } from './stage.ts';

const PAGE = `<!doctype html><title>Form</title><h1>Order</h1><input aria-label="Name">
<button onclick="said.textContent = prompt('How many?')">Ask</button><p id="said"></p>
<script src="/warn.js"></script>`;

async function serveForm() {
  const server = createServer(({ url }, response) => {
    if (url === '/warn.js') response.end("\nconsole.error('No stock');");
    else if (url !== '/slow') response.setHeader('content-type', 'text/html').end(PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => stopListening(server) };
}

// Keys that come through the debugger skip the window system, the menu and the focus, which are what is tested here.
if (process.platform === 'linux') {
  test('the window and its pages can be used with real keys alone', async ({ launch, own }) => {
    const [keys, site] = await Promise.all([own(startDisplay()), own(serveForm())]);
    const center = await launch({ env: keys.env });
    const { window, app } = center;
    await makeSmall(center);
    await keys.focus(
      await app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0].getNativeWindowHandle().readUInt32LE(),
      ),
    );
    const panel = window.getByRole('main');
    const focusIsIn = (url: string) =>
      expect
        .poll(() => app.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL()))
        .toBe(url);
    await focusIsIn(window.url());
    const ada = await own(connectHttp(center, { name: 'ada' }));

    await test.step('the palette takes typing', async () => {
      await keys.press('ctrl+k');
      await expect(window.getByRole('combobox', { name: 'Command' })).toBeFocused();
      await keys.type('dark theme');
      await expect(window.getByRole('dialog').getByRole('option', { selected: true })).toHaveText(
        'Use the dark theme',
      );
      await keys.press('Return');
      await window.waitForFunction(() => matchMedia('(prefers-color-scheme: dark)').matches);
    });

    await test.step('two Enters and a slow address make one tab', async () => {
      await keys.press('ctrl+l');
      await expect(panel.getByLabel('Address')).toBeFocused();
      await keys.type(`${site.url}slow`);
      await keys.press('Return', 'Return');
      await panel.getByRole('button', { name: 'DevTools' }).waitFor();
      await keys.press('ctrl+l');
      await expect(panel.getByLabel('Address')).toBeFocused();
      await keys.press('ctrl+a');
      await keys.type(site.url);
      await keys.press('Return');
      await expect(panel.getByRole('list', { name: 'Tabs' }).getByRole('listitem')).toHaveText(['YouForm']);
      await expect(window.getByRole('status', { name: 'Messages' })).toBeEmpty();
    });

    const page = await tabAt(center, site.url);
    const handTo = panel.getByLabel('Hand this tab to an agent');
    const pointButton = panel.getByRole('button', { name: 'Point and tell' });
    await test.step('Tab enters a page and leaves it, and Enter answers its prompt', async () => {
      await keys.press('Tab', 'Tab', 'Tab');
      await expect(handTo).toBeFocused();
      await keys.press('Tab');
      await focusIsIn(site.url);
      await keys.press('Tab');
      await expect(page.getByLabel('Name')).toBeFocused();
      await keys.press('Tab', 'Tab');
      await focusIsIn(window.url());
      await expect(pointButton).toBeFocused();

      await keys.press('shift+Tab');
      await focusIsIn(site.url);
      await expect(page.getByLabel('Name')).toBeFocused();
      await keys.press('Tab');
      await expect(page.getByRole('button')).toBeFocused();
      page.on('dialog', () => undefined);
      await keys.press('Return');
      await expect(panel.getByLabel('Answer')).toBeFocused();
      await focusIsIn(window.url());
      await keys.type('3\n');
      await expect(page.locator('#said')).toHaveText('3');
    });

    await test.step('a note is made, and shortcuts work inside the page', async () => {
      await keys.press('ctrl+e');
      await focusIsIn(site.url);
      await keys.press('Escape');
      await focusIsIn(window.url());
      await pointButton.waitFor();
      await keys.press('ctrl+e');
      await focusIsIn(site.url);
      await keys.press('Tab', 'space', 'Tab', 'Tab', 'Return');
      await expect(panel.getByLabel('Note', { exact: true })).toBeFocused();
      await keys.type('Align these\n');
      expect(await ada.call('wait_for_note')).toMatchObject({
        text: 'Align these',
        elements: [{ text: 'Order' }, { text: 'Ask' }],
      });

      await keys.press('shift+Tab');
      await focusIsIn(site.url);
      await keys.press('F6');
      await focusIsIn(window.url());
      await expect(pointButton).toBeFocused();
      await keys.press('shift+Tab');
      await focusIsIn(site.url);
      await keys.press('ctrl+3');
      await expect(panel.getByRole('option', { name: /No stock/ })).toContainText('warn.js:2');
    });

    await test.step("an agent's keys stay in its page, and the shown tab is in view", async () => {
      for (let count = 0; count < 3; count++) await ada.call('open_page', { url: `${site.url}?${count}` });
      await keys.press('ctrl+5');
      await panel.getByRole('button', { name: 'Close Form' }).first().click();
      await expect(panel.getByRole('button', { name: 'ada Form' }).last()).toBeInViewport({ ratio: 0.95 });
      await panel.getByRole('button', { name: 'Take back' }).focus();
      await keys.press('Tab');
      await focusIsIn(`${site.url}?2`);
      await ada.call('press_key', { key: 'Control+.' });
      await ada.call('press_key', { key: 'Control+3' });
      await keys.press('ctrl+period');
      await expect(window.getByRole('button', { name: 'Resume all' })).toBeVisible();
      await expect(panel.getByLabel('Address')).toBeVisible();
    });
  });
}
