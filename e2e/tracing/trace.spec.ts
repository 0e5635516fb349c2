import { at, button, expect, onBothBackends, read, test } from './fixtures.ts';

const traced = (agent, name, more = {}) => agent.call('click', { ...button(name), trace: true, ...more });

onBothBackends(() => {
  for (const production of [false, true]) {
    test(`names what ran and what was swallowed${production ? ', in a minified bundle' : ''}`, async ({
      agent,
      open,
      till,
    }) => {
      await open(await till(production));
      const { trace } = await traced(agent, 'Total');
      expect(trace.ran).toEqual(
        expect.arrayContaining([
          `total ${at('pricing.js', 'function total')}`,
          `Total ${at('main.js', 'Total:')}`,
        ]),
      );
      expect(trace.ran.join()).not.toMatch(/neverCalled|square/);
      expect(trace).toMatchObject({ writes: [], caught: [] });

      const { caught } = (await traced(agent, 'Swallow', { detail: 'full' })).trace;
      expect(caught).toEqual([
        {
          message: 'SyntaxError: Unexpected end of JSON input',
          at: at('settings.js', 'JSON.parse'),
          caughtAt: 'src/settings.js:6',
        },
        {
          message: expect.stringMatching(/^SyntaxError: Expected property name/),
          at: at('settings.js', 'JSON.parse'),
          caughtAt: 'src/settings.js:6',
        },
        {
          message: expect.stringMatching(/^ZodError/),
          at: at('settings.js', 'parse(age)'),
          caughtAt: 'src/settings.js:14',
        },
        {
          message: 'RangeError: No profile',
          at: at('settings.js', 'No profile'),
          caughtAt: 'src/settings.js:27',
        },
        { message: expect.stringContaining('is not valid JSON'), at: at('settings.js', 'response.json') },
      ]);
    });
  }

  test('gives each write to storage its line and its timer', async ({ agent, open, till }) => {
    await open(await till());
    await read(agent, 'localStorage.clear(), sessionStorage.clear()');
    const { trace } = await traced(agent, 'Remember');
    const timer = at('main.js', 'setTimeout');
    const cause = { calledFrom: timer, via: `timer of 20 ms set at ${timer}` };
    expect(trace.writes).toEqual([
      {
        in: 'localStorage',
        path: 'settings',
        before: null,
        after: { theme: 'dark' },
        at: at('settings.js', "'settings'"),
        ...cause,
      },
      {
        in: 'localStorage',
        path: 'authToken',
        before: null,
        after: expect.stringContaining('masked'),
        at: at('settings.js', 'authToken'),
        ...cause,
      },
      {
        in: 'cookie',
        path: 'theme',
        action: 'set',
        note: expect.stringContaining('no Path'),
        at: at('settings.js', 'cookie'),
        ...cause,
      },
      {
        in: 'sessionStorage',
        path: 'visited',
        before: null,
        after: 'yes',
        note: 'The line that wrote it is unknown.',
      },
    ]);
  });
});

test('an error that surfaces is not called swallowed, and the page is left as it was', async ({
  agent,
  open,
  till,
}) => {
  await open(await till());
  await read(
    agent,
    'void (window.before = [Storage.prototype.setItem, history.pushState, Object.keys(window).length])',
  );
  const { errors, trace } = await traced(agent, 'Crash');
  expect(errors).toMatchObject([{ message: expect.stringContaining('Out of paper') }]);
  expect(trace.caught).toEqual([]);

  // The `debugger` statement does not stop the page now either.
  expect(await agent.call('click', button('Crash'))).not.toHaveProperty('trace');
  const same =
    '[before[0] === Storage.prototype.setItem, before[1] === history.pushState, Object.keys(window).length - before[2]]';
  expect(await read(agent, same)).toEqual([true, true, 1]);
});

test('covers all steps of perform, and the writes before a navigation', async ({ agent, open, till }) => {
  await open(await till());
  const steps = ['Total', 'Swallow'].map((name) => ({ do: 'click', ...button(name) }));
  const { trace } = await agent.call('perform', { steps, trace: true });
  expect(trace.ran.join()).toMatch(/total src\/pricing.js/);
  expect(trace.caught).toHaveLength(3);
  expect(trace.note).toContain('2 more errors');

  const left = (await traced(agent, 'Leave')).trace;
  expect(left.writes).toContainEqual(
    expect.objectContaining({ path: 'theme', at: at('settings.js', 'cookie') }),
  );
  expect(left.note).toContain('new document');
});
