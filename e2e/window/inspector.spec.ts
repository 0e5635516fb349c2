import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveNeoApp } from '../apps/neo/serve.ts';
import { button, serveShop } from './demo-app.ts';
import { expect, makeSmall, tabAt, test } from './stage.ts';

async function edit(inspector, path: string, json: string): Promise<void> {
  await inspector.getByTitle(`Edit ${path}`, { exact: true }).press('Enter');
  await inspector.getByLabel(`New value of ${path}`).fill(json);
  await inspector.getByLabel(`New value of ${path}`).press('Enter');
}

test('the Inspector picks, edits, undoes, explains, and opens places in the editor', async ({
  launch,
  own,
}) => {
  const shop = await own(serveShop());
  const [editor, opened] = ['editor', 'opened'].map((name) => join(tempFolder(), name));
  writeFileSync(editor, `#!/bin/sh\necho "$@" > '${opened}'`, { mode: 0o755 });
  const center = await launch({ config: { project: shop.root }, env: { LAUNCH_EDITOR: editor } });
  await makeSmall(center);
  const ada = await own(connectHttp(center, { name: 'ada' }));
  const { pageId } = await ada.call('open_page', { url: `${shop.url}?first` });
  const page = await tabAt(center, `${shop.url}?first`);
  const inspector = await center.show('Inspector');
  const selected = inspector.getByRole('listbox').getByRole('option', { selected: true });

  await test.step("it stays with its app, and picks in that app's tab", async () => {
    await inspector.getByRole('option', { name: /^Cart\b/ }).waitFor();
    await ada.call('open_page', { url: `${shop.url}?second` });
    await expect(inspector.getByLabel('App').getByRole('option')).toHaveCount(2);
    await expect(inspector.getByLabel('App').getByRole('option', { selected: true })).toContainText(pageId);

    await inspector.getByRole('button', { name: 'Pick element' }).click();
    await expect(inspector.getByLabel('Address')).toHaveValue(`${shop.url}?first`);
    await center.window.keyboard.press('Escape');
    await inspector.getByRole('button', { name: 'Pick element' }).click();
    await inspector.getByRole('button', { name: 'Stop picking' }).waitFor();
    await page.getByRole('button', { name: 'Add Nyeri' }).click();
    await expect(selected).toContainText('Nyeri');
    await expect(page.getByText('× Nyeri')).toHaveCount(0);
  });

  await test.step('a prop is edited in place, and undone', async () => {
    await edit(inspector, 'coffee.name', 'Kenya');
    await expect(inspector.getByRole('alert')).toContainText('Put text in double quotes');
    await inspector.getByLabel('New value of coffee.name').fill('"Kenya"');
    await center.window.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: 'Kenya' })).toBeVisible();
    await expect(inspector.getByTitle('Edit coffee.name')).toBeFocused();
    await inspector.getByRole('button', { name: 'Undo' }).click();
    await expect(page.getByRole('heading', { name: 'Nyeri' })).toBeVisible();
    const { entries } = await ada.call('get_activity', { agent: 'You' });
    expect(entries.map(({ tool }) => tool)).toEqual(['set_instance_properties', 'undo']);
  });

  await test.step("it shows the element's rules, and opens them", async () => {
    const element = inspector.getByRole('region', { name: 'Element' });
    await expect(element).toContainText(/button "Add Nyeri" src\/CoffeeCard.jsx:\d+/);
    await element.getByLabel('CSS properties').fill('color');
    const styles = element.getByRole('region', { name: 'Styles' });
    await expect(styles).toContainText(/^Stylescolor:.*wins.*src\/style.css:\d+/);
    await styles.getByRole('button').first().click();
    await expect
      .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'))
      .toContain(join(shop.root, 'src/style.css'));
  });

  await test.step('the selection follows its component through a reload', async () => {
    await ada.call('navigate_page', { pageId, action: 'reload' });
    const price = await page.getByRole('article').filter({ hasText: 'Nyeri' }).locator('b').textContent();
    await inspector.getByLabel('Find a component').fill(`${price} add`);
    await expect(inspector.getByRole('listbox').getByRole('option')).toHaveText([
      /^App/,
      /^CoffeeCard.*Nyeri/,
    ]);
    await expect(selected).toContainText('Nyeri');
    await expect(inspector).toContainText('name: "Nyeri"');
  });

  await test.step('a store is edited', async () => {
    await ada.call('click', { pageId, ...button('Add Yirgacheffe') });
    await inspector.getByText('Stores', { exact: true }).click();
    await edit(inspector, 'lines.0.bags', '7');
    await expect(page.getByText('7 × Yirgacheffe')).toBeVisible();
  });
});

test('a Neo.mjs app has the same tree, values, stores and picker', async ({ launch, own }) => {
  const center = await launch();
  await makeSmall(center);
  const neo = await own(serveNeoApp({ config: { neuralLinkUrl: center.address.bridgeUrl } }));
  const ada = await own(connectHttp(center, { name: 'ada' }));
  await ada.call('open_page', { url: neo.sharedUrl });
  await ada.call('wait_for', { target: { text: 'Person 1', nth: 0 }, timeoutMs: 40_000 });
  const page = await tabAt(center, neo.sharedUrl);
  const inspector = await center.show('Inspector');
  await inspector
    .getByRole('option', { name: /^Neo.button.Base/ })
    .first()
    .waitFor();

  await inspector.getByRole('button', { name: 'Pick element' }).click();
  await inspector.getByRole('button', { name: 'Stop picking' }).waitFor();
  await page.locator('#save-button').click();
  await expect(inspector).toContainText('id: "save-button"');
  await edit(inspector, 'text', '"Keep"');
  await expect(page.locator('#save-button')).toHaveText('Keep');
  await inspector.getByRole('button', { name: 'Undo' }).click();
  await expect(page.locator('#save-button')).not.toHaveText('Keep');

  await inspector.getByText('Stores', { exact: true }).click();
  await inspector.getByRole('option', { name: /^app-state/ }).click();
  await edit(inspector, 'count', '41');
  await expect(inspector).toContainText('count: 41');
  await inspector
    .getByRole('option', { name: /store$/ })
    .first()
    .click();
  await expect(inspector).toContainText('Person 1');

  await test.step('its window leaves the topology with its tab', async () => {
    await ada.call('open_page', { url: neo.sharedUrl });
    await expect.poll(() => ada.call('get_window_topology')).toHaveLength(2);
    await ada.call('close_page');
    expect(await ada.call('get_window_topology')).toHaveLength(1);
  });
});
