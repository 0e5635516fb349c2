import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { connectShim, type TestAgent } from '../../services/testing/mcp-client.ts';
import { type ControlCenter, launchControlCenter } from '../support/control-center.ts';
import { serveCopy } from './apps.ts';

let center: ControlCenter;
let agent: TestAgent;

test.beforeAll(async () => {
  center = await launchControlCenter({ flags: ['--allow-hot-patching'] });
  agent = await connectShim(center, { name: 'fixer', set: 'autonomous' });
});

test.afterAll(async () => {
  await agent.close();
  await center.close();
});

const click = (name: string) => agent.call('click', { target: { role: 'button', name } });

/** Asks for a patch that replaces one part of a function, which the person reads and approves. */
async function patchWithApproval(names: object, part: string, replacement: string) {
  const { source } = await agent.call('get_method_source', names);
  const reply = agent.call('patch_code', { ...names, source: source.replace(part, replacement) });
  await expect(center.approvals).toContainText(replacement);
  await center.approvals.getByRole('button', { name: 'Approve', exact: true }).click();
  return reply;
}

async function inspect(className: string) {
  const { components } = await agent.call('query_component', { selector: { className } });
  const { stores } = await agent.call('list_stores');
  return { component: components[0], stores };
}

const APPS = [
  {
    framework: 'react',
    file: 'src/Counter.tsx',
    providerId: 'useBasket',
    bug: 'current + 1',
    fix: 'current + 2',
  },
  { framework: 'vue', file: 'src/Counter.vue', providerId: 'shopping', bug: '+= step', fix: '+= step * 2' },
] as const;

for (const { framework, file, providerId, bug, fix } of APPS) {
  test(`an agent fixes an unmodified ${framework} app, with the person's approval, and reverts`, async () => {
    const app = await serveCopy(framework);
    const onDisk = app.read(file);
    const count = async () => (await agent.call('click', { target: { css: '#count' } })).components;
    const counted = (before: number, after: number) =>
      expect.arrayContaining([
        expect.objectContaining({
          changes: expect.arrayContaining([{ path: 'state.count', before, after }]),
        }),
      ]);
    await agent.call('open_page', { url: app.url });
    expect(await count()).toEqual(counted(0, 1));

    const { component, stores } = await inspect('Counter');
    expect(component).toMatchObject({ source: expect.stringMatching(`^${file}:\\d+$`), state: { count: 1 } });
    expect(stores.map(({ id }) => id)).toContain(providerId);
    expect((await agent.call('inspect_state_provider', { providerId })).data).toMatchObject({ items: 0 });

    const patched = await patchWithApproval({ className: 'Counter', methodName: 'increment' }, bug, fix);
    expect(patched).toMatchObject({ success: true, file, stateKept: true });
    expect(await count()).toEqual(counted(1, 3));

    expect(await agent.call('revert_patch')).toMatchObject({ success: true, stateKept: true });
    expect(await count()).toEqual(counted(3, 4));
    expect(app.read(file)).toBe(onDisk);
    await app.close();
  });
}

test('the person saves a patch to its file, unless the file has changed', async () => {
  const app = await serveCopy('vue', undefined, { server: { watch: null } });
  const original = app.read('src/pricing.js');
  await agent.call('open_page', { url: app.url });
  await patchWithApproval({ className: 'price' }, '* 10', '* 12');
  await patchWithApproval({ className: 'Tally', methodName: 'mark' }, '++', '--');
  appendFileSync(join(app.root, 'src/Tally.vue'), '<!-- edited -->\n');

  const inspector = await center.show('Inspector');
  await inspector.getByText('Patches (2)').click();
  const save = (file: string) =>
    inspector.getByRole('region', { name: file }).getByRole('button', { name: 'Save to file' }).click();
  await save('src/pricing.js');
  await expect.poll(() => app.read('src/pricing.js')).toBe(original.replace('* 10', '* 12'));
  await save('src/Tally.vue');
  await expect(center.window.getByText('has changed on disk meanwhile')).toBeVisible();
  expect(app.read('src/Tally.vue')).toContain('this.marks++');

  await inspector.getByRole('button', { name: /^Revert .*mark/ }).click();
  await expect(inspector).toContainText('Nothing is patched');
  await app.close();
});

test('the person undoes all by an agent, with a patch from before a reload', async () => {
  const app = await serveCopy('react');
  await agent.call('open_page', { url: app.url });
  await patchWithApproval({ className: 'greeting' }, 'hello', 'howdy');
  await patchWithApproval({ className: 'Badge', methodName: 'label' }, 'new', 'sale');
  await agent.call('navigate_page', { url: app.url });

  await center.window.keyboard.press('ControlOrMeta+k');
  await center.window.getByRole('combobox', { name: 'Command' }).fill('Undo all by fixer');
  await expect(
    center.window.getByRole('option', { name: /^Undo all by fixer/, selected: true }),
  ).toBeVisible();
  await center.window.keyboard.press('Enter');
  await expect(center.window.getByText(/^Undid \d+ changes by fixer/)).toBeVisible({ timeout: 60_000 });
  expect(await agent.fail('revert_patch')).toMatchObject({ code: 'NOT_FOUND' });
  await app.close();
});

test('the demo opens with one click, shows in the Inspector, and has a bug that one patch mends', async () => {
  const connect = await center.show('Connect');
  await connect.getByRole('button', { name: 'Open the demo' }).click();
  const prompt = await center.window.getByText('Ask your agent why').textContent({ timeout: 60_000 });
  await agent.call('open_page', { url: /http\S+/.exec(String(prompt))?.[0] });

  const inspector = await center.show('Inspector');
  await inspector.getByText('Components', { exact: true }).click();
  await expect(inspector).toContainText('Ethiopia Yirgacheffe');
  await inspector.getByRole('option', { name: /^Cart\b/ }).click();
  await expect(inspector).toContainText('src/Cart.jsx:5');
  await expect(inspector).toContainText('percentOff: 0');

  await click('Add Yirgacheffe');
  const apply = { target: { role: 'button', name: 'Apply code' } };
  expect(await agent.call('click', { ...apply, trace: true })).toMatchObject({
    errors: [{ file: 'src/pricing.js', line: 18 }],
    trace: { ran: expect.arrayContaining(['applyCode src/Cart.jsx:14', 'discountFor src/pricing.js:16']) },
  });
  const probes = [{ file: 'src/pricing.js', line: 18, values: ['code', 'Object.keys(COUPONS)'] }];
  expect((await agent.call('click', { ...apply, probes })).probes[0].hits).toEqual([
    { code: 'welcome10', 'Object.keys(COUPONS)': ['WELCOME10', 'ROASTER25'] },
  ]);
  const edit = { file: 'src/pricing.js', oldText: 'COUPONS[code]', newText: 'COUPONS[code.toUpperCase()]' };
  const patched = agent.call('patch_code', edit);
  await expect(center.approvals).toContainText(edit.newText);
  await center.approvals.getByRole('button', { name: 'Approve', exact: true }).click();
  await patched;
  expect(JSON.stringify(await click('Apply code'))).toContain('$16.20');
  await expect(inspector).toContainText('percentOff: 10');

  await inspector.getByRole('button', { name: 'Pick element' }).click();
  await inspector.getByRole('button', { name: 'Stop picking' }).waitFor();
  await agent.call('click', { target: { role: 'heading', name: 'Nyeri' } });
  expect((await agent.call('get_selection')).component.className).toBe('CoffeeCard');
  await expect(inspector).toContainText('name: "Nyeri"');

  await inspector.getByText('Stores', { exact: true }).click();
  await expect(inspector).toContainText('bags: 1');
  await inspector.getByText('Patches (1)').click();
  await inspector.getByRole('button', { name: 'Save to file' }).click();
  await expect
    .poll(() => readFileSync(join(center.home, 'demo/src/pricing.js'), 'utf8'))
    .toContain('COUPONS[code.toUpperCase()]');
  expect(JSON.stringify(await click('Add Huila'))).toContain('$30.60');
});
