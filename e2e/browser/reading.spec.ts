import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { button, expect, onBothBackends, test } from './fixtures.ts';

test('folds a table of 1,000 rows, and its cursors reach every row once', async ({ agent, open }) => {
  await open('/table');
  const parts = [await agent.call('take_snapshot')];
  expect(parts[0]).toContain('button "After the table"');
  for (let cursor; (cursor = /\[cursor=(.+?)\]/.exec(parts.at(-1))?.[1]);)
    parts.push(await agent.call('take_snapshot', { cursor }));

  expect(Math.max(...parts.map((part) => countTokens(part)))).toBeLessThanOrEqual(2000);
  const rows = [...parts.join().matchAll(/button "Edit row (\d+)"/g)].map(([, row]) => Number(row));
  expect(rows).toEqual(Array.from({ length: 1000 }, (_, index) => index + 1));

  const scoped = await agent.call('take_snapshot', { target: { role: 'row', text: 'User 997' } });
  expect(scoped).toMatch(/^- row \[ref=\w+\]: 997 \| User 997 \| button "Edit row 997" \[ref=\w+\]$/);
  expect(await agent.call('find_elements', button('Edit row 5'))).toMatchObject({
    total: 1,
    elements: [{ name: 'Edit row 5' }],
  });
  expect(await agent.call('find_elements', button('edit row'))).toMatchObject({
    total: 1000,
    more: expect.stringContaining('980 more'),
  });
});

test("takes only the page's own header and footer for landmarks", async ({ agent, open }) => {
  await open('/strict');
  const markup = '<footer>Imprint</footer><article><footer>Posted today</footer></article>';
  await agent.call('evaluate', { expression: `document.body.insertAdjacentHTML('beforeend', '${markup}')` });
  expect((await agent.call('find_elements', { target: { role: 'contentinfo' } })).total).toBe(1);
});

test('evaluates as a console does, and describes what JSON cannot hold', async ({ agent, open }) => {
  await open('/strict');
  const evaluate = async (expression) => (await agent.call('evaluate', { expression })).result;
  expect(await evaluate('const six = await Promise.resolve(6); six * 7')).toBe(42);
  expect(await evaluate('async () => document.title')).toBe('Strict');
  expect(await evaluate('() => 1; 2')).toBe(2);
  expect(await evaluate('function () { return 3 } // three')).toBe(3);
  expect(await evaluate('return [1].map(String)')).toEqual(['1']);
  expect(await evaluate('{ set: new Set([1n]), node: document.querySelector("summary") }')).toEqual({
    set: ['1n'],
    node: '[button "More"]',
  });
  expect(await evaluate('const shared = {}, loop = { a: shared, b: shared }; loop.self = loop')).toEqual({
    a: {},
    b: {},
    self: '[circular]',
  });
  expect((await agent.fail('evaluate', { expression: 'missing()' })).error).toContain(
    'ReferenceError: missing is not defined',
  );
  expect((await agent.fail('evaluate', { expression: 'Promise.reject(new Error("no"))' })).error).toContain(
    'Error: no',
  );

  expect((await agent.call('click', button('More'))).dom.states).toEqual(['group "More Inside": open']);
  await evaluate('setTimeout(() => document.body.append("Later on"), 100)');
  expect(await agent.call('wait_for', { target: { text: 'Later on' } })).toHaveProperty('ref');
  expect(
    (await agent.fail('wait_for', { target: { text: 'Later on' }, gone: true, timeoutMs: 100 })).code,
  ).toBe('TIMEOUT');
});

onBothBackends(() => {
  test('keeps a ref for as long as its element, and says why one is dead', async ({ agent, open, site }) => {
    const { sessionId } = await open('/obstacles');
    const refOf = async (name) => ({
      target: { ref: (await agent.call('find_elements', button(name))).elements[0].ref },
    });
    const [vanish, far] = [await refOf('Vanish'), await refOf('Far')];
    expect(await agent.call('take_snapshot')).toContain(`button "Vanish" [ref=${vanish.target.ref}]`);
    await agent.call('take_snapshot', far);
    expect((await agent.call('click', vanish)).dom.removed).toEqual(['Vanish']);
    expect((await agent.fail('click', vanish)).error).toContain('its element was removed');

    const { navigated } = await agent.call('click', { target: { role: 'link', name: 'Profile' } });
    expect(navigated).toMatchObject({ url: site.url('/me'), title: 'Me' });
    expect(navigated.sessionId).not.toBe(sessionId);
    expect((await agent.fail('click', far)).error).toContain('has navigated or reloaded');
    expect((await agent.call('navigate_page', { action: 'back' })).title).toBe('Obstacles');
    expect((await agent.call('navigate_page', { action: 'forward' })).title).toBe('Me');
    expect((await agent.fail('navigate_page', { action: 'forward' })).code).toBe('NOT_FOUND');
  });

  test('shows requests, bodies and socket frames, and mocks or cuts the network', async ({
    agent,
    open,
    site,
  }) => {
    await open('/work');
    const post = async () => (await agent.call('click', button('Post'))).dom.changed[0].to;
    const latest = async (filter) => {
      const { requestId } = (await agent.call('list_network_requests', filter)).requests.at(-1);
      return agent.call('get_network_request', { requestId });
    };
    await post();
    expect(await latest({ url: '/api/echo' })).toMatchObject({
      method: 'POST',
      status: 201,
      requestBody: { item: 'tea' },
      responseBody: { item: 'tea' },
    });
    await agent.call('click', button('Socket'));
    expect((await latest({ type: 'websocket' })).frames).toMatchObject([
      { direction: 'sent', data: 'hello' },
      { direction: 'received', data: 'echo hello' },
    ]);

    await agent.call('emulate', { mocks: [{ url: '/api/echo', status: 500, body: { sold: 'out' } }] });
    expect(await post()).toBe('Result: {"sold":"out"}');
    expect(await latest({ failedOnly: true, type: 'fetch' })).toMatchObject({ status: 500, mocked: true });
    const module = {
      url: '/lazy.js',
      headers: { 'Content-Type': 'text/javascript' },
      body: 'export default import.meta.url',
    };
    await agent.call('emulate', { mocks: [module] });
    expect((await agent.call('click', button('Lazy'))).dom.changed[0].to).toBe(
      `Result: ${site.url('/lazy.js')}`,
    );
    await agent.call('emulate', { mocks: [], network: 'offline' });
    expect(await post()).toBe('Result: no network');
    await agent.call('emulate', { reset: true });
    expect(await post()).toBe('Result: {"item":"tea"}');
  });

  test('emulates a screen, and pictures it scaled down or cropped', async ({ agent, open }) => {
    await open('/obstacles');
    await agent.call('emulate', { viewport: { width: 1600, height: 800 }, colorScheme: 'dark' });
    const expression = '[innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]';
    expect((await agent.call('evaluate', { expression })).result).toEqual([1600, true]);

    const sizeOf = async (args) => {
      const png = Buffer.from(
        ((await agent.raw('take_screenshot', { format: 'png', ...args })).content[0] as any).data,
        'base64',
      );
      return [png.readUInt32BE(16), png.readUInt32BE(20)];
    };
    expect(await sizeOf({})).toEqual([1024, 512]);
    expect((await sizeOf({ fullPage: true }))[1]).toBeGreaterThan(2000);
    await agent.call('emulate', { reset: true });
    expect(Math.max(...(await sizeOf(button('Far'))))).toBeLessThan(60);
  });

  test('pictures the page as it is now, just after a change and long after', async ({ agent, open }) => {
    await open('/obstacles');
    const evaluate = async (expression) => (await agent.call('evaluate', { expression })).result;
    for (const [red, restMs, viewport] of [
      [255, 0, undefined],
      [0, 400, undefined],
      [255, 400, { width: 1600, height: 800 }],
      [0, 400, { width: 390, height: 844 }],
    ] as const) {
      if (viewport) await agent.call('emulate', { viewport });
      await evaluate(`document.documentElement.style.background = 'rgb(${red} 0 0)'`);
      await sleep(restMs);
      const [image, details] = (await agent.raw('take_screenshot')).content as any[];
      const [width, height, seen] = await evaluate(`async () => {
        const picture = Object.assign(new Image(), { src: 'data:image/jpeg;base64,${image.data}' });
        await picture.decode();
        const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        canvas.drawImage(picture, 0, 0);
        return [picture.width, picture.height, canvas.getImageData(picture.width - 30, 300, 1, 1).data[0]];
      }`);
      expect(Math.abs(seen - red)).toBeLessThan(10);
      expect(JSON.parse(details.text).width).toBe(width);
      expect(Math.abs(JSON.parse(details.text).height - height)).toBeLessThanOrEqual(1);
    }
  });

  test('profiles a click, and saves the trace', async ({ agent, open }) => {
    await open('/work');
    const { vitals, longTasks, functions, traceFile } = await agent.call('profile_page', button('Busy'));
    expect(vitals).toMatchObject({ ttfbMs: expect.any(Number), cls: expect.any(Number) });
    expect(longTasks.longestMs).toBeGreaterThanOrEqual(149);
    expect(functions[0].name).toBe('crunchNumbers');
    expect(JSON.parse(readFileSync(traceFile, 'utf8')).traceEvents.length).toBeGreaterThan(10);
  });
});
