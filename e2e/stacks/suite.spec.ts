// One suite on every stack. A test's title is its row in the manual's table, and `cell` is what the table says.
import { expect, test } from '@playwright/test';
import { tokensOf } from '../../services/base/text/token-budget.ts';
import { SERVERS } from '../../services/core/catalog/tool-sets.ts';
import { button, read } from '../browser/fixtures.ts';
import { outline } from '../client/fixtures.ts';
import { launchChromium } from '../support/control-center.ts';
import { angularTests } from './angular.ts';
import { nextTests } from './next.ts';
import { READY, type Shop, useShop } from './shop.ts';
import { STACKS } from './stacks.ts';

const TEA = { name: 'Tea', cents: 300 };
/** These run under `npm run test:stacks` only. */
const MATRIX = { tag: '@matrix' };

const cell = (description: string) => test.info().annotations.push({ type: 'cell', description });
const placesOf = (errors) => errors.map(({ file, line }) => `${file}:${line}`);

test.describe.configure({ mode: 'parallel' });

for (const [name, stack] of Object.entries(STACKS)) {
  test.describe(name, () => {
    test.describe.configure({ mode: 'default' });
    const shop = useShop(stack);
    stateTests(shop, stack);
    placeTests(shop, stack);
    editTests(shop, stack);
    twinTest(shop);
    if (stack.folder === 'next') test.describe('its own', () => nextTests(shop));
    if (stack.folder === 'angular') test.describe('its own', () => angularTests(shop));
  });
}

function stateTests(shop: Shop, stack) {
  test('Components, state, stores and route', async () => {
    const { app } = shop;
    expect(await shop.agent.call('get_worker_topology')).toMatchObject([{ framework: stack.framework }]);
    expect(outline((await app.call('get_component_tree')).tree)).toBe(stack.tree);
    expect((await app.find('Product')).props).toEqual(TEA);
    expect((await app.find('Counter')).source).toMatch(new RegExp(`^${stack.counter}:\\d+$`));

    await app.set('Counter', { 'state.count': 7 });
    await app.modify(stack.store, { items: [TEA] });
    expect([await shop.count(), await shop.total()]).toEqual([7, '$3.00']);
    await app.call('undo');
    await app.call('undo');
    expect([await shop.count(), await shop.total()]).toEqual([0, '$0.00']);

    const [more, added] = [await shop.press('More'), await shop.press('Add Tea')];
    expect(more.components).toMatchObject([{ className: 'Counter' }]);
    expect(more.components[0].changes).toContainEqual({ path: 'state.count', before: 0, after: 1 });
    expect(added.stores).toMatchObject([{ id: stack.store, changes: [{ path: 'items.0', after: TEA }] }]);
    expect([more.stores, added.components]).toEqual([undefined, undefined]);
    expect(Math.max(tokensOf(more), tokensOf(added))).toBeLessThan(200);

    await app.call('set_route', { hash: '/about' });
    await shop.agent.call('wait_for', { target: { role: 'heading' }, timeoutMs: 30_000 });
    expect(await app.call('get_route_history')).toMatchObject({ router: stack.router, current: '/about' });
  });
}

function placeTests(shop: Shop, stack) {
  const thrownAt = shop.at(stack.pricing, 'reduce');

  test('Errors, traces and probes at `path:line`', async () => {
    const { trace } = await shop.press('More', { trace: true });
    expect(trace.ran).toContain(`increment ${shop.at(stack.counter, 'increment() {')}`);
    expect(trace.writes[0]).toMatchObject({
      path: 'state.count',
      after: 1,
      at: shop.at(stack.counter, stack.write),
    });
    const probe = { file: stack.pricing, line: 2, values: ['cents'] };
    const { probes } = await shop.press('Add Tea', { probes: [probe] });
    expect(probes).toMatchObject([{ file: stack.pricing, hits: expect.arrayContaining([{ cents: 300 }]) }]);
    const { source } = await shop.agent.call('inspect_element', button('More'));
    expect(source).toBe(shop.at(stack.markup ?? stack.counter, '>More<'));
    expect(placesOf((await shop.press('Sum')).errors)).toEqual([thrownAt]);
  });

  if (stack.hasServer) {
    test("The server's errors in a reply", async () => {
      const { serverErrors } = await shop.press('Pay');
      expect(serverErrors).toEqual([
        { message: expect.stringMatching(/TypeError.*'reduce'\)$/), at: thrownAt },
      ]);
    });
  }

  if (stack.reportsMismatches) {
    test('Hydration mismatches', MATRIX, async () => {
      const url = `${shop.server.url}mismatch`;
      await (await fetch(url)).text();
      const message =
        'Hydration mismatch in Greeting: the server rendered "Hello from afar", and the client "Hello from here".';
      expect((await shop.agent.call('navigate_page', { url })).errors).toEqual([
        { message, component: 'Greeting' },
      ]);
    });
  }
}

function editTests(shop: Shop, stack) {
  const format = (body: string) => ({
    className: 'format',
    source: `export function format(cents${stack.pricing.endsWith('.ts') ? ': number' : ''}) { ${body} }`,
  });

  /** Patches, checks the reply against the disk and the page, lets `check` look at the page, and reverts. */
  async function patchAndRevert(
    kind: string,
    file: string,
    patch: object,
    check: (count: number) => Promise<void>,
  ) {
    const isOnDisk = stack.onDisk?.includes(kind) ?? false;
    cell(`${isOnDisk ? 'On disk' : 'In memory'}${stack.reloads ? ', reloads' : ''}`);
    const original = shop.onDisk(file);
    await shop.press('More');
    expect(await shop.app.call('patch_code', patch)).toMatchObject({
      file,
      appliesTo: isOnDisk ? 'the file on disk' : 'this tab',
      stateKept: !stack.reloads,
    });
    await shop.ready();
    expect([shop.onDisk(file) !== original, await shop.count()]).toEqual([isOnDisk, stack.reloads ? 0 : 1]);
    await check(await shop.count());
    await shop.app.call(kind === 'function' ? 'revert_patch' : 'undo');
    await shop.ready();
    expect(shop.onDisk(file)).toBe(original);
  }

  test('Patch a function', async () => {
    await patchAndRevert('function', stack.pricing, format('return `${cents} cents`;'), async () => {
      expect(await shop.total()).toBe('0 cents');
    });
    expect(await shop.total()).toBe('$0.00');
  });

  test('Patch a component', async () => {
    const patch = {
      file: stack.counter,
      oldText: stack.write,
      newText: stack.write.replace(stack.step, '10'),
    };
    await patchAndRevert('component', stack.counter, patch, async (count) => {
      await shop.press('More');
      expect(await shop.count()).toBe(count + 10);
    });
    const count = await shop.count();
    await shop.press('More');
    expect(await shop.count()).toBe(count + 1);
  });

  if (stack.framework === 'react') {
    test('A patched Zustand store keeps its data', MATRIX, async () => {
      await shop.press('Add Tea');
      const patch = {
        file: 'lib/cart.js',
        oldText: '...items, product',
        newText: '...items, product, product',
      };
      expect(await shop.app.call('patch_code', patch)).toMatchObject({ stateKept: true });
      await shop.press('Add Tea');
      expect(await shop.total()).toBe('$9.00');
      expect((await shop.app.call('list_stores')).stores).toMatchObject([{ id: 'useCart' }]);
      await shop.app.call('revert_patch');
    });
  }

  test('A failing patch is taken back', MATRIX, async () => {
    const original = shop.onDisk(stack.pricing);
    const { error, hint } = await shop.app.fail('patch_code', format('return missing(cents);'));
    expect(error).toMatch(/taken back.*missing/);
    expect(shop.onDisk(stack.pricing)).toBe(original);
    if (hint.includes('reload_page')) await shop.app.call('reload_page');
    await shop.ready();
    expect(await shop.total()).toBe('$0.00');
  });

  test('`check_app` after an edit', MATRIX, async () => {
    const check = (change) => (shop.edit(stack.pricing, change), shop.agent.call('check_app'));
    expect(await check((text) => text.replace('toFixed(2)', 'toFixed(1)'))).toMatchObject({
      status: 'ok',
      updated: [stack.pricing],
    });
    expect(await shop.total()).toBe('$0.0');
    expect(await check((text) => text.replace('return items', 'return ) items'))).toMatchObject({
      status: 'broken',
      errors: [{ source: expect.stringMatching(new RegExp(`^${stack.pricing}:[67]$`)) }],
    });
    expect(await check((text) => text)).toMatchObject({ status: 'ok' });
    expect(await shop.total()).toBe('$0.00');
  });

  test('Places stay right after an edit', MATRIX, async () => {
    const file = stack.markup ?? stack.counter;
    shop.edit(file, (text) => text.replace(/<button[^\n]*>More</, `${'<i>a</i>\n'.repeat(20)}$&`));
    expect(await shop.agent.call('check_app', { files: [file] })).toMatchObject({ status: 'ok' });
    const { trace } = await shop.press('Add Tea', { trace: true });
    expect(trace.ran.map((line) => line.split(' ', 2).join(' '))).toContain(`format ${stack.pricing}:1`);
    expect(placesOf((await shop.press('Sum')).errors)).toEqual([shop.at(stack.pricing, 'reduce')]);
    await shop.app.call('reload_page');
    await shop.ready();
    shop.edit(stack.pricing, (text) => `\n\nexport const added = 1;\n${text}`);
    expect(await shop.agent.call('check_app')).toMatchObject({ status: 'ok' });
    expect(placesOf((await shop.press('Sum')).errors)).toEqual([`${stack.pricing}:9`]);
    await shop.app.call('reload_page');
  });
}

function twinTest(shop: Shop) {
  test('Reading changes nothing', MATRIX, async () => {
    const browser = await launchChromium();
    const twin = await browser.newPage();
    await twin.goto(shop.server.url);
    await twin.locator(READY).waitFor();
    const view = `({
      text: [...document.querySelectorAll('p, output')].map((line) => line.textContent),
      calls: globalThis.appCalls ?? [],
      stored: Object.keys(localStorage),
      requests: performance.getEntriesByType('resource').map(({ name }) => name).filter((url) => url.includes('/api/')),
    })`;
    const plainReads = SERVERS.filter(({ name }) => ['neural-link', 'browser'].includes(name))
      .flatMap(({ tools }) => tools)
      .filter(({ effect, input }) => effect === 'read' && !input.required?.length);
    for (const name of ['More', 'Add Tea', 'More', 'Add Coffee']) {
      await twin.getByRole('button', { name }).click();
      await shop.press(name, { trace: name === 'More', detail: 'full' });
      // Some of these tools are for Neo.mjs only. Their refusal must change nothing either.
      for (const tool of plainReads) await shop.agent.raw(tool.name);
      const returnProperties = ['props', 'state', 'computed', 'refs', 'context'];
      await shop.app.call('query_component', { selector: {}, returnProperties, maxTokens: 100_000 });
      for (const { id } of (await shop.app.call('list_stores')).stores) await shop.app.store(id);
      await shop.agent.call('inspect_element', button(name));
      const watched = await read(shop.agent, view);
      await expect.poll(() => twin.evaluate(view), name).toEqual(watched);
    }
    expect(await shop.total()).toBe('$7.50');
    expect(await shop.app.call('get_console_logs', { type: 'error' })).toEqual([]);
    await browser.close();
  });
}
