import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { storedText } from '../../testing/disk.ts';
import { runPlaywright } from '../../testing/exported-test.ts';
import { serve, tempHome } from '../../testing/host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';

const PASSWORD = 'correct horse 9';
const AWKWARD = 'O\'Neil "x" \\ ${process.exit(1)} */';

const shop = (step: number) => `<!doctype html><title>Shop</title>
<label>Name <input id="who"></label> <label>Passphrase <input id="phrase" type="password"></label>
<label>Size <select><option value="s">Small</option><option value="l">Large</option></select></label>
<label><input type="checkbox"> Gift</label>
<button onclick="hello.textContent = phrase.value.length === ${PASSWORD.length} ? 'Hello ' + who.value : 'Wrong'">Sign in</button>
<button onclick="setTimeout(() => (count.textContent = +count.textContent + ${step}), 50)">Add</button>
<button onclick="if (confirm('Sure?')) hello.textContent = 'Order placed'">Order</button>
<p id="hello"></p><p>Items: <b id="count">0</b></p>`;

test('an exported test passes by itself, holds no secret, and fails once the app breaks', async () => {
  let step = 1;
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(shop(step)));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const host = await serve({ flags: ['--allow', 'code'] });
  const agent = await connectHttp(host, { name: 'ada' });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
    site.close();
  });
  expect(await agent.fail('export_test')).toMatchObject({ code: 'NOT_FOUND' });

  await agent.call('open_page', { url: `http://127.0.0.1:${site.address().port}/` });
  await agent.call('fill', { target: { css: '#who' }, value: AWKWARD });
  await agent.call('fill', { target: { css: '#phrase' }, value: PASSWORD });
  await agent.call('fill', { target: { name: 'Size' }, value: 'Large' });
  await agent.call('fill', { target: { role: 'checkbox' }, value: true });
  await agent.call('click', { target: { text: 'Sign in' } });
  await agent.call('evaluate', { expression: '() => document.title' });
  await agent.call('evaluate', { expression: 'await Promise.resolve(7)' });
  const { seq: signedIn } = (await agent.call('get_activity', { limit: 1 })).entries[0];
  await agent.call('click', { target: { text: 'Add' } });
  await agent.call('click', { target: { text: 'Order' } });
  await agent.call('handle_dialog', { accept: true });

  const { code, environment, skipped } = await agent.call('export_test', { name: AWKWARD });
  expect({ environment, skipped }).toEqual({ environment: ['TEST_PASSPHRASE'], skipped: [] });
  expect(code).toContain("await page.getByRole('button', { name: 'Add', exact: true }).click();");
  expect(code).toContain('toBeChecked()');
  expect(code + storedText(join(host.home, 'journal'))).not.toContain(PASSWORD);
  expect(await runPlaywright(code, { TEST_PASSPHRASE: PASSWORD })).toMatch(/\b1 passed/);

  // The replay types the password that the journal has masked.
  expect((await agent.call('verify_test')).withPatch).toEqual({ passed: true });

  const later = await agent.call('export_test', { since: signedIn });
  expect(later).toMatchObject({ steps: 3, environment: [] });
  step = 10;
  expect(await runPlaywright(later.code, {})).toMatch(/Items: 1[^]*\b1 failed/);
}, 120_000);

test('pages from several runs of the host each get a name, and no address leaves its token on disk', async () => {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(shop(1)));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void site.close());
  const home = tempHome();
  let code = '';
  for (let run = 0; run < 3; run++) {
    const host = await serve({ home });
    const agent = await connectHttp(host, { name: 'ada' });
    await agent.call('open_page', {
      url: `http://127.0.0.1:${site.address().port}/?access_token=opensesame`,
    });
    await agent.call('click', { target: { text: 'Add' } });
    ({ code } = await agent.call('export_test'));
    await agent.close();
    await host.close();
  }
  expect(code.match(/const page\d+|page\d*(?=\.getByRole)/g)).toEqual([
    'page',
    'const page2',
    'page2',
    'const page3',
    'page3',
  ]);
  expect(storedText(join(home, 'journal'))).not.toContain('opensesame');
}, 60_000);

const ORDER_FORM = `<!doctype html><title>Order</title><body style="margin: 0">
<canvas id="map" width="200" height="100"></canvas>
<input id="who" aria-label="Name" value="A" onkeyup="greeting.textContent = 'Hello ' + value">
<select aria-label="Size" onchange="picked.textContent = 'Size ' + value"><option>S<option>L</select>
<button id="colour" role="combobox" aria-label="Colour" aria-controls="colours" aria-expanded="false">None</button>
<ul id="colours" role="listbox" hidden><li role="option">Red<li role="option">Blue</ul>
<div><input aria-label="Code" maxlength="1" oninput="nextSibling.focus()"><input maxlength="1"
  oninput="code.textContent = 'Code ' + previousSibling.value + value"></div>
<p id="greeting"></p><p id="picked"></p><p id="code"></p><p id="stroke"></p>
<script>
  const show = (isOpen) => ([colours.hidden, colour.ariaExpanded] = [!isOpen, isOpen]);
  colour.onclick = colour.onkeydown = () => show(true);
  colours.onclick = ({ target }) => ((colour.textContent = target.textContent), show(false));
  let from;
  map.onpointerdown = ({ offsetX }) => (from = offsetX);
  map.onpointerup = ({ offsetX }) => (stroke.textContent = 'From ' + from + ' to ' + offsetX);
</script>`;

test('an exported test replays typing, choosing and positions', async () => {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(ORDER_FORM));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const host = await serve();
  const agent = await connectHttp(host, { name: 'ada' });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
    site.close();
  });
  const map = { css: '#map' };
  await agent.call('open_page', { url: `http://127.0.0.1:${site.address().port}/` });
  await agent.call('type_text', { target: { name: 'Name' }, text: 'da' });
  await agent.call('select_option', { target: { name: 'Size' }, value: 'L' });
  await agent.call('select_option', { target: { name: 'Colour' }, value: 'Blue' });
  await agent.call('fill', { target: { name: 'Code' }, value: '42' });
  await agent.call('click', { target: map, position: { x: 11, y: 5 } });
  await agent.call('click', { position: { x: 22, y: 5 } });
  await agent.call('drag', { target: map, position: { x: 33, y: 5 }, toPosition: { x: 150, y: 50 } });

  const { code, skipped } = await agent.call('export_test');
  expect(skipped).toEqual([]);
  for (const seen of [
    'Hello Ada',
    'Size L',
    'Blue',
    'Code 42',
    'From 11 to 11',
    'From 22 to 22',
    'From 33 to 150',
  ]) {
    expect(code).toContain(`expect(page).toShow('${seen}')`);
  }
  expect(await runPlaywright(code)).toMatch(/\b1 passed/);
}, 120_000);

const LIST = `<!doctype html><title>List</title>
<ul><li>Apples <button aria-label="Remove Apples" onclick="remove1(this)">x</button><li>Pears</ul>
<button onclick="save()">Save</button><p id="state"></p>
<script>
  const bug = new URLSearchParams(document.cookie).get('bug');
  const remove1 = (button) => bug !== 'row' && button.parentNode.remove();
  function save() {
    state.innerHTML = bug === 'text' ? 'Not <b>Saved</b>' : '<b>Saved</b>';
    if (bug === 'error') throw new Error('No disk');
  }
</script>`;

test('an exported test notices a row that stays, a longer text and an error, and asserts no time', async () => {
  let bug = '';
  const site = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').setHeader('set-cookie', `bug=${bug}`).end(LIST),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const host = await serve({ flags: ['--allow', 'code'] });
  const agent = await connectHttp(host, { name: 'ada' });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
    site.close();
  });
  await agent.call('open_page', { url: `127.0.0.1:${site.address().port}` });
  await agent.call('evaluate', { expression: 'performance.now()' });
  await agent.call('click', { target: { name: 'Remove Apples' } });
  await agent.call('click', { target: { name: 'Save' } });
  const { code } = await agent.call('export_test');
  expect(code).toContain("  await page.evaluate('performance.now()');");
  expect(await runPlaywright(code)).toMatch(/\b1 passed/);
  expect(await agent.call('verify_test')).toMatchObject({
    verified: false,
    patches: [],
    withPatch: { passed: true },
  });

  const failures = { row: 'still shows "Apples x"', text: 'does not show "Saved"', error: 'No disk' };
  for (const [name, failure] of Object.entries(failures)) {
    bug = name;
    const [printed, { withPatch }] = await Promise.all([runPlaywright(code), agent.call('verify_test')]);
    expect(printed).toMatch(new RegExp(`${failure}[^]*\\b1 failed`));
    expect(withPatch.failure).toContain(failure);
  }
  // Replays are no part of what the agent did.
  expect((await agent.call('export_test')).code).toBe(code);
  expect((await agent.call('list_pages')).pages).toHaveLength(1);
}, 120_000);
