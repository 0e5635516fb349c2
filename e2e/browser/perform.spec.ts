import { postApi } from '../../services/testing/api.ts';
import { storedText } from '../../services/testing/disk.ts';
import { button, expect, onBothBackends, read, test } from './fixtures.ts';

const click = (name) => ({ do: 'click', ...button(name) });
const fill = (name, value) => ({ do: 'fill', target: { role: 'textbox', name }, value });
const link = (name) => ({ do: 'click', target: { role: 'link', name } });

/** The lines of a timeline without their times. */
const events = ({ timeline }) => timeline.map((line) => line.replace(/^\d+ ms | (after|took) \d+ ms$/g, ''));

onBothBackends(() => {
  test('shows two searches whose answers cross', async ({ agent, open }) => {
    await open('/races');
    const reply = await agent.call('perform', {
      steps: [fill('Search', 'a'), fill('Search', 'ab')],
      settle: 'end',
    });
    expect(reply).toMatchObject({
      settled: true,
      dom: { changed: [{ from: 'No results yet', to: 'Results for a' }] },
    });
    const lines = events(reply).map((line) => line.replace(/.gate=[\w-]+/, ''));
    expect(lines.filter((line) => /^(step|screen)/.test(line))).toEqual([
      'step 1: fill textbox "Search"',
      'step 2: fill textbox "Search"',
      'screen: No results yet → Results for ab',
      'screen: Results for ab → Results for a',
    ]);
    expect(lines.filter((line) => /q=(a sent|ab? → 200)/.test(line))).toEqual([
      'GET /api/held?q=a sent',
      'GET /api/slow?q=ab → 200',
      'GET /api/held?q=a → 200',
    ]);
    const times = reply.timeline.map((line) => parseInt(line));
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  test('keeps what one step showed and the next removed, and leaves out a poll', async ({ agent, open }) => {
    await open('/races?poll');
    const reply = await agent.call('perform', {
      steps: [click('Show notice'), { do: 'pause', ms: 60 }, click('Hide notice')],
    });
    expect(events(reply)).toEqual([
      'step 1: click button "Show notice"',
      'screen: added Parcel is on its way',
      'step 2: pause 60 ms',
      'step 3: click button "Hide notice"',
      'screen: removed Parcel is on its way',
    ]);
    expect(reply.requests).toBeUndefined();
  });

  test('goes on through a dialog and a navigation', async ({ agent, open, site }) => {
    await open('/races');
    const reply = await agent.call('perform', {
      steps: [
        click('Delete'),
        { do: 'handle_dialog', accept: true },
        link('Again'),
        { do: 'navigate_page', action: 'reload' },
        { do: 'wait_for', ...button('Order') },
        click('Order'),
        click('Throw'),
      ],
    });
    expect(reply).toMatchObject({
      navigated: { url: site.url('/races?again') },
      dom: { changed: [{ from: 'Orders: 0', to: 'Orders: 1' }] },
      errors: [{ message: expect.stringContaining('TypeError') }],
    });
    expect(reply.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
    expect(events(reply)).toEqual(
      expect.arrayContaining([
        'confirm dialog: Delete it?',
        'screen: No results yet → Deleted',
        'went to /races?again',
        'POST /api/echo → 201',
        expect.stringMatching(/^error: Uncaught TypeError/),
      ]),
    );

    const held = await agent.call('perform', { steps: [click('Show notice'), click('Delete')] });
    expect(held).toMatchObject({ settled: false, dialog: { message: 'Delete it?' } });
    expect((await agent.call('handle_dialog', { accept: false })).dom.changed[0].to).toBe('Kept');
  });
});

test('without a wait, a step finds a target that an earlier one is about to show', async ({
  agent,
  open,
}) => {
  await open('/races');
  const steps = [click('Order'), click('Order'), click('Load editor'), fill('Title', 'Draft')];
  const reply = await agent.call('perform', { steps, settle: 'end' });
  expect(reply.dom.changed).toEqual([{ from: 'Orders: 0', to: 'Orders: 2' }]);
  expect(await read(agent, 'document.querySelector("body > label:last-child input").value')).toBe('Draft');
});

test('stops at the first step that fails, and tells what the others did', async ({ agent, open, host }) => {
  await open('/races');
  const steps = [click('Order'), click('Missing'), click('Order'), click('Order')];
  const failure = await agent.fail('perform', { steps });
  expect(failure).toMatchObject({
    code: 'NOT_FOUND',
    error: expect.stringMatching(/^Step 2 \(click\) failed: .* Step 1 was done. Steps 3 to 4 were not run.$/),
    partialResult: { dom: { changed: [{ to: 'Orders: 1' }] } },
  });
  expect(events(failure.partialResult).at(-1)).toBe('step 2: click button "Missing" failed');

  const headers = { 'x-sightline-agent': 'tester' };
  const { body } = await postApi(host, 'browser/perform', { steps }, { headers });
  expect(body.partialResult.dom.changed[0].to).toBe('Orders: 2');
});

test('runs no step if one of them is not valid', async ({ agent, open }) => {
  await open('/races');
  for (const [step, problem] of [
    [{ do: 'fill', ...button('Order') }, '"value" is missing'],
    [{ do: 'click' }, 'Nothing says where to click'],
    [{ do: 'press_key', key: 'Nope+x' }, 'Nope'],
    [{ do: 'navigate_page' }, 'either "url" or "action"'],
    [{ do: 'pause', ms: 60_000 }, 'from 1 to 10000'],
    [{ ...click('Order'), pageId: 'p999' }, 'one page'],
    [{ do: 'evaluate', expression: '1' }, 'steps[1].do'],
  ] as const) {
    expect(await agent.fail('perform', { steps: [click('Order'), step] })).toMatchObject({
      code: 'INVALID_ARGUMENT',
      error: expect.stringContaining(problem),
    });
  }
  expect(await read(agent, 'orders')).toBe(0);
});

test('a step that leads off loopback is refused, however the steps settle', async ({ agent, open, site }) => {
  for (const settle of ['each', 'end']) {
    await open('/races');
    const failure = await agent.fail('perform', { steps: [click('Order'), link('Outside')], settle });
    expect(failure.code).toBe('DENIED');
    expect(events(failure.partialResult)[0]).toBe('step 1: click button "Order"');
  }
  expect(site.visits).not.toContain(site.url('/races', 'outside.test'));
});

test('journals each step, masks a typed password, and exports the steps', async ({ agent, open, host }) => {
  const since = (await agent.call('get_activity', { limit: 1 })).entries.at(-1)?.seq;
  await open('/races');
  await agent.call('perform', {
    steps: [fill('Search', 'teapots'), fill('Password', 'blue-walrus'), click('Order')],
  });
  await agent.call('perform', { steps: [click('Order'), click('Order')], settle: 'end' });
  await agent.fail('perform', { steps: [click('Missing'), fill('Field', 'never-typed')] });

  const { code, skipped } = await agent.call('export_test', { since });
  expect(skipped).toEqual([]);
  expect(code.match(/name: .Order.*click\(\)/g)).toHaveLength(3);
  for (const text of ['teapots', 'Orders: 1', 'Orders: 3', 'process.env']) expect(code).toContain(text);

  const { entries } = await agent.call('get_activity', { since, maxTokens: 100_000 });
  const { id } = entries.find(({ tool }) => tool === 'perform');
  expect(entries.filter(({ parentId }) => parentId === id)).toHaveLength(3);
  expect(JSON.stringify(await agent.call('get_activity', { callId: id }))).toContain('"value":"teapots"');
  expect(code + storedText(host.home)).not.toMatch(/blue-walrus|never-typed/);
});
