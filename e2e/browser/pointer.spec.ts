import { button, expect, onBothBackends, read, test } from './fixtures.ts';

const BOARD = { target: { css: '#board' } };

onBothBackends(() => {
  test('the first click on a page that has painted nothing arrives once', async ({ agent, site }) => {
    await agent.call('open_page', { url: site.url('/board') });
    await agent.call('click', { position: { x: 35, y: 45 } });
    expect(await read(agent, 'heard')).toEqual(['pointerdown 10,20', 'pointerup 10,20', 'click 10,20']);
  });

  test('clicks, hovers and drags at a position', async ({ agent, open }) => {
    await open('/board');
    await agent.call('drag', { position: { x: 35, y: 35 }, toPosition: { x: 125, y: 75 } });
    await agent.call('drag', {
      ...BOARD,
      position: { x: 5, y: 6 },
      to: BOARD.target,
      toPosition: { x: 300, y: 200 },
    });
    expect(await read(agent, 'heard.splice(0).filter((one) => one[0] === "p")')).toEqual([
      'pointerdown 10,10',
      'pointerup 100,50',
      'pointerdown 5,6',
      'pointerup 300,200',
    ]);
    await agent.call('click', { ...BOARD, position: { x: 30, y: 1500 } });
    await agent.call('hover', { ...BOARD, position: { x: 7, y: 8 } });
    expect(await read(agent, '[heard.at(-1), pointer]')).toEqual(['click 30,1500', '7,8']);

    expect((await agent.fail('click', { ...BOARD, position: { x: 900, y: 1 } })).error).toContain(
      '410 by 2010 px',
    );
    expect((await agent.fail('hover', { position: { x: -1, y: 1 } })).error).toContain(
      'outside the viewport',
    );
    expect((await agent.fail('click', {})).hint).toBe('Give "target" or "position".');
  });

  test('works hidden inputs through what stands in for them, and follows no link', async ({
    agent,
    open,
  }) => {
    await open('/stand-ins');
    expect(await agent.call('take_snapshot')).toMatch(/- checkbox "Newsletter" \[ref=\w+\]\n- radio/);
    for (const [role, name] of [
      ['checkbox', 'Agree'],
      ['checkbox', 'Newsletter'],
      ['radio', 'By post'],
      ['switch', 'Dark'],
    ]) {
      const reply = await agent.call('fill', { target: { role, name }, value: true });
      expect(reply.dom.states.join()).toContain(': checked');
    }
    expect(await read(agent, '[rules, news, post, dark].map(({ checked }) => checked)')).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('clicks in scaled, turned and zoomed iframes, and in a pane that only the wheel moves', async ({
    agent,
    open,
  }) => {
    await open('/panes');
    for (const { ref } of (await agent.call('find_elements', button('On '))).elements) {
      expect((await agent.call('click', { target: { ref } })).dom.added.join()).toContain('Pressed on');
    }
    expect(JSON.stringify((await agent.call('click', button('Rewind'))).dom)).toContain('Rewound');
    const reel = { target: { css: '#reel' } };
    await agent.call('scroll', { ...reel, to: 'top' });
    expect((await agent.call('scroll', { ...reel, y: 150 })).note).toContain('moved by 150 px');
    expect(await read(agent, 'offset')).toBe(150);
  });

  test('a screenshot says where it is cut, and leaves everything scrolled as it was', async ({
    agent,
    open,
  }) => {
    await open('/panes');
    await agent.call('scroll', { target: { css: 'main' }, y: 40 });
    await agent.call('scroll', { y: 25 });
    expect((await agent.call('take_screenshot', { fullPage: true })).note).toMatch(
      /main "Report" \[ref=\w+\] shows 200 of its 2000 px/,
    );
    for (const text of ['Closing', 'Footnote']) await agent.call('take_screenshot', { target: { text } });
    expect(await read(agent, '[main.scrollTop, scrollY]')).toEqual([40, 25]);
  });
});

test('presses what a person would press', async ({ agent, open }) => {
  await open('/stand-ins');
  for (const css of ['#order', '#pay', '#tile span', '#route', '#menu', '#leave'])
    await agent.call('click', { target: { css } });
  await agent.call('hover', button('Publish'));
  expect(await read(agent, 'heard')).toEqual(['order', 'pay', 'tile', 'route', 'menu', 'leave', 'reason']);

  expect((await agent.call('click', button('Jumpy'))).note).toContain(
    'moved between the press and the release',
  );
  expect((await agent.fail('click', button('Reset'))).hint).toMatch(/^Click .*"Advanced"/);
});
