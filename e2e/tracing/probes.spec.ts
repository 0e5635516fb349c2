import { postApi } from '../../services/testing/api.ts';
import { button, expect, onBothBackends, probeAt, read, test } from './fixtures.ts';

const inLoop = (values) => probeAt('pricing.js', 'sum += item.price', values);
const probing =
  (agent) =>
  async (name, ...probes) =>
    (await agent.call('click', { ...button(name), probes })).probes;

onBothBackends(() => {
  for (const production of [false, true]) {
    test(`gives the values at each hit of a line${production ? ', in a minified bundle' : ''}`, async ({
      agent,
      open,
      till,
    }) => {
      await open(await till(production));
      const values = [
        'sum',
        'item.price',
        'typeof item.price',
        'items.filter((other) => other !== item).length',
      ];
      const [probe] = await probing(agent)('Total', inLoop(values));
      expect(probe).toMatchObject({ file: 'src/pricing.js', line: 11, code: 'sum += item.price;', count: 3 });
      expect(probe.hits.map(Object.values)).toEqual([
        [0, 4, 'number', 2],
        [4, '30', 'string', 2],
        ['430', 7, 'number', 2],
      ]);
    });
  }

  test('probes code that loads with the page, or during the action', async ({ agent, open, till }) => {
    await open('/obstacles');
    const url = await till();
    for (const move of [{ url }, { action: 'reload' }]) {
      const { probes } = await agent.call('navigate_page', {
        ...move,
        probes: [inLoop(['item.name', 'sum + 1'])],
      });
      expect(probes).toMatchObject([{ count: 1, hits: [{ 'item.name': 'Tea', 'sum + 1': 1 }] }]);
    }
    const lazy = await probing(agent)('Report', probeAt('report.js', 'return', ['rows.length']));
    expect(lazy).toMatchObject([{ count: 1, hits: [{ 'rows.length': 3 }] }]);
  });
});

test('changes nothing, and says why a value was not read', async ({ agent, open, till }) => {
  await open(await till());
  const refused = [
    'items.pop()',
    'sum = 100',
    'fetch("/")',
    'sum +',
    '1); (window.x = 1',
    '"".constructor.constructor("window.x = 1")()',
  ];
  const reply = await agent.call('click', {
    ...button('Total'),
    probes: [inLoop([...refused, 'doubled', 'missing', 'item.size.unit', 'item.size?.unit'])],
  });
  expect(reply.dom.added).toEqual(['Total 4307']);
  const [{ problem, hits }] = reply.probes;
  for (const text of refused) expect(problem).toContain(`${JSON.stringify(text)} was not read`);
  expect(problem).toContain('doubled has no value yet');
  expect(hits[0]).toEqual({
    missing: expect.stringContaining('not defined'),
    'item.size.unit': '[unknown: undefined has no "unit"]',
    'item.size?.unit': '[undefined]',
  });

  const values = ['account.visits', 'account.visits + 1', 'account.password', 'account'];
  const [account] = await probing(agent)('Account', probeAt('main.js', 'Account:', values));
  expect(account.hits[0]).toMatchObject({
    'account.visits': '[getter, not run]',
    'account.visits + 1': expect.stringContaining('[unknown'),
  });
  expect(JSON.stringify(account)).not.toContain('correct-horse');
  expect(await read(agent, '[window.getterRuns, "x" in window]')).toEqual([0, false]);
});

test('chooses the place on a line that has the values, and says so if there is none', async ({
  agent,
  open,
  till,
}) => {
  await open(await till());
  const [callback, result, head, comment, unreached, past, unknown] = await probing(agent)(
    'Total',
    probeAt('pricing.js', 'const doubled', ['entry.name']),
    { ...probeAt('pricing.js', 'const doubled', ['doubled']), file: 'C:\\shop\\src\\pricing.js' },
    { ...probeAt('pricing.js', 'function total', ['items.length']), file: 'pricing.js' },
    probeAt('pricing.js', 'A comment', []),
    probeAt('pricing.js', 'amount * 1.21', ['amount']),
    { file: 'src/pricing.js', line: 900 },
    { file: 'src/absent.js', line: 1 },
  );
  expect(callback.hits).toEqual(['Tea', 'Pot', 'Cup'].map((name) => ({ 'entry.name': name })));
  expect(result).toMatchObject({ hits: [{ doubled: [8, 60, 14] }], note: expect.stringContaining('after') });
  expect(head).toMatchObject({ file: 'src/pricing.js', hits: [{ 'items.length': 3 }] });
  expect(comment.problem).toContain('No code runs on this line');
  expect(unreached).toMatchObject({ count: 0, hits: [], note: 'The line was not reached.' });
  expect(past.problem).toContain('has only');
  expect(unknown.problem).toContain('Check the path');
});

test('a hot line is counted up to a limit, and a program gets more hits than a model', async ({
  agent,
  host,
  open,
  till,
}) => {
  await open(await till());
  const args = { ...button('Squares'), probes: [probeAt('pricing.js', 'side * side', ['side'])] };
  const { probes, dom } = await agent.call('click', args);
  expect(dom.added[0]).toMatch(/^Area/);
  expect(probes[0].hits).toEqual([...Array(12).keys()].map((side) => ({ side })));
  expect(probes[0].count).toBeGreaterThanOrEqual(2000);
  expect(probes[0].note).toContain('at least');

  const { body } = await postApi(host, 'browser/click', args, { headers: { 'x-sightline-agent': 'tester' } });
  expect(body.probes[0].hits).toHaveLength(200);
});

test('keeps its hits through a dialog and a navigation', async ({ agent, open, till }) => {
  await open(await till());
  const [held] = await probing(agent)('Confirm', inLoop(['sum']));
  expect(held.problem).toContain('handle_dialog');
  expect((await agent.call('handle_dialog', { accept: true })).probes[0].count).toBe(3);

  const [left] = await probing(agent)('Leave', inLoop(['item.name']));
  // The last hit is that of the new document, as it loads.
  expect(left.hits.map((hit) => hit['item.name'])).toEqual(['Tea', 'Pot', 'Cup', 'Tea']);
  expect(left.count).toBe(4);
});
