import { button, expect, onBothBackends, read, test } from './fixtures.ts';

const MINUTE = 60_000;

test.afterEach(({ agent }) => agent.call('manage_clock', { action: 'reset' }));

onBothBackends(() => {
  test('sets the date and the zone, in every frame and through reloads, until a reset', async ({
    agent,
    open,
    site,
  }) => {
    await open('/clock');
    expect((await agent.call('manage_clock', { action: 'read' })).clock.state).toBe('real');
    expect(await read(agent, '__sightlineDriver.timerLink.clock === undefined')).toBe(true);

    const time = { time: '2024-02-29T23:30', timeZone: 'Asia/Tokyo' };
    expect((await agent.call('manage_clock', { action: 'pause', ...time })).clock).toMatchObject({
      now: '2024-02-29T23:30:00.000+09:00',
      state: 'paused',
    });
    const readings = `[new Date().toISOString(), Date.now(), Date().slice(4, 24), new Date(0).getTime(),
      new Intl.DateTimeFormat('sv').format(), new Date().constructor === Date, new (class extends Date {})().getDate()]`;
    expect(await read(agent, readings)).toEqual([
      ...['2024-02-29T14:30:00.000Z', Date.UTC(2024, 1, 29, 14, 30), 'Feb 29 2024 23:30:00', 0],
      ...['2024-02-29', true, 29],
    ]);

    await open(site.url('/clock?framed'));
    await agent.call('wait_for', { target: { text: 'Loaded at 2024-02-29 23:30:00' } });
    const inIframe = { target: { role: 'button', name: 'Save', nth: 1 } };
    await agent.call('wait_for', inIframe);
    expect((await agent.call('click', inIframe)).pending).toEqual([expect.stringContaining('paused clock')]);
    const { dom } = await agent.call('manage_clock', { action: 'run_ahead', ms: 500 });
    expect(dom.changed).toEqual([{ from: 'Saving', to: 'Saved' }]);

    expect((await agent.call('manage_clock', { action: 'reset' })).clock.state).toBe('real');
    expect(Math.abs((await read(agent, 'Date.now()')) - Date.now())).toBeLessThan(MINUTE);
    await open('/clock');
    expect(
      await read(agent, '[__sightlineDriver.timerLink.clock ?? null, new Date().getTimezoneOffset()]'),
    ).toEqual([null, new Date().getTimezoneOffset()]);
  });

  test('holds timers while paused, and fires those that fall due, also from before', async ({
    agent,
    open,
  }) => {
    await open('/clock');
    await agent.call('manage_clock', { action: 'pause' });
    expect(await agent.call('click', button('Save'))).toMatchObject({
      settled: false,
      dom: { changed: [{ to: 'Saving' }] },
      pending: ['timer of 500 ms, held by the paused clock'],
    });
    const ahead = (ms) => agent.call('manage_clock', { action: 'run_ahead', ms });
    expect(await ahead(499)).toMatchObject({ timersFired: 0, clock: { nextTimerMs: 1 } });
    expect(await ahead(1)).toMatchObject({
      settled: true,
      timersFired: 1,
      dom: { changed: [{ to: 'Saved' }] },
    });

    const before = await read(agent, '[Date.now(), performance.now()]');
    expect((await ahead(29 * MINUTE)).timersFired).toBe(0);
    await agent.call('click', button('Count'));
    expect((await ahead(MINUTE)).dom.changed).toEqual([
      { from: 'Signed in', to: 'Session expired' },
      { from: 'Seconds: 0', to: 'Seconds: 60' },
    ]);
    const after = await read(agent, '[Date.now(), performance.now()]');
    expect(after.map((time, index) => Math.round(time - before[index]))).toEqual([30 * MINUTE, 30 * MINUTE]);

    await agent.call('click', button('Save'));
    await agent.call('manage_clock', { action: 'resume' });
    await agent.call('wait_for', { target: { text: 'Saved' } });
  });
});

test('a running clock runs ahead, and an action still waits for its own timer', async ({ agent, open }) => {
  await open('/clock');
  await agent.call('manage_clock', { action: 'set', time: '2030-01-01T00:00:00Z' });
  expect((await agent.call('click', button('Save'))).dom.changed).toEqual([{ from: 'Ready', to: 'Saved' }]);
  const { clock, dom } = await agent.call('manage_clock', { action: 'run_ahead', ms: 24 * 60 * MINUTE });
  expect(dom.changed).toEqual([{ from: 'Signed in', to: 'Session expired' }]);
  expect(clock.state).toBe('running');
  expect(await read(agent, 'new Date().toISOString()')).toMatch(/^2030-01-02T00:0/);
});

test('running ahead follows requests, errors and a navigation, also as a step', async ({
  agent,
  open,
  site,
}) => {
  await open('/clock');
  const steps = [
    { do: 'manage_clock', action: 'pause', time: '2030-01-01', timeZone: 'UTC' },
    { do: 'click', ...button('Poll') },
    { do: 'manage_clock', action: 'run_ahead', ms: 20_000 },
  ];
  expect((await agent.call('perform', { steps })).dom.changed).toEqual([{ from: 'Ready', to: 'Polls: 3' }]);

  await agent.call('click', button('Leave later'));
  expect(await agent.call('manage_clock', { action: 'run_ahead', ms: MINUTE })).toMatchObject({
    navigated: { url: site.url('/clock?left') },
    dom: { added: expect.arrayContaining(['Loaded at 2030-01-01 00:01:20']) },
    errors: [{ message: expect.stringContaining('TypeError') }],
  });
});

test('jumps when too many timers fall due, and says so', async ({ agent, open }) => {
  await open('/clock');
  await agent.call('manage_clock', { action: 'pause', time: '2030-01-01T00:00Z' });
  await agent.call('click', button('Count'));
  const { note } = await agent.call('manage_clock', { action: 'run_ahead', ms: 365 * 24 * 60 * MINUTE });
  expect(note).toContain('the clock jumped to the end');
  expect(await read(agent, 'new Date().toISOString()')).toBe('2031-01-01T00:00:00.000Z');
});

test('refuses a wrong time or zone, and changes nothing', async ({ agent, open }) => {
  await open('/clock');
  for (const args of [
    { action: 'set' },
    { action: 'set', time: 'tomorrow', timeZone: 'Asia/Tokyo' },
    { action: 'set', time: '2025-02-30' },
    { action: 'pause', timeZone: 'Mars/Olympus' },
    { action: 'run_ahead' },
    { action: 'resume', ms: 5 },
  ]) {
    expect((await agent.fail('manage_clock', args)).code).toBe('INVALID_ARGUMENT');
  }
  expect((await agent.call('manage_clock', { action: 'read' })).clock).toMatchObject({
    state: 'real',
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
});
