import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { button, expect, onBothBackends, test } from './fixtures.ts';

onBothBackends(() => {
  test('fills a form, and each reply says what happened', async ({ agent, open }) => {
    expect(await open('/form')).toMatchObject({ title: 'Form', sessionId: expect.any(String) });
    const fill = (name, value) => agent.call('fill', { target: { name }, value });

    expect(await fill('Name', 'Zoë "Z" <b>')).toEqual({
      settled: true,
      target: { role: 'textbox', name: 'Name' },
      dom: { states: ['textbox "Name": value "Zoë \\"Z\\" <b>"'] },
    });
    await fill('Size', 'Large');
    expect((await fill('Gift', true)).dom.states).toEqual(['checkbox "Gift": checked']);
    expect((await fill('Gift', true)).note).toMatch(/^Nothing changed/);
    await fill('Day', '2030-01-31');
    expect((await agent.call('click', button('Order'))).dom.added).toEqual([
      'Ordered Zoë "Z" <b> l on 2030-01-31',
    ]);

    await fill('Name', '');
    await agent.call('press_key', { key: 'Shift+a', target: { name: 'Name' } });
    expect((await agent.call('press_key', { key: 'Enter' })).dom.changed[0].to).toBe(
      'Ordered A l on 2030-01-31',
    );
    expect(JSON.stringify((await fill('Notes', 'New notes')).dom)).toContain('New notes');
  });

  test('names what keeps it from a button, and scrolls to one far away', async ({ agent, open }) => {
    await open('/obstacles');
    expect((await agent.fail('click', button('Covered'))).error).toContain(
      'covered by div#cookie-banner "We use cookies"',
    );
    expect((await agent.fail('click', button('Disabled'))).error).toBe('button "Disabled" is disabled.');
    expect((await agent.call('click', button('Far'))).dom.changed).toEqual([
      { from: 'Nothing yet', to: 'Clicked Far' },
    ]);
  });

  test('acts in shadow roots and in iframes of any site', async ({ agent, open }) => {
    await open('/nested');
    const snapshot = await agent.call('take_snapshot');
    expect(snapshot).toMatch(/Slotted words\n- button "In shadow"/);
    expect(snapshot).toMatch(/- iframe "Far".*\n {2}- button "On localhost"/);

    expect((await agent.call('click', button('In shadow'))).dom.changed[0].to).toBe('Shadow pressed');
    expect((await agent.call('click', button('On 127.0.0.1'))).dom.added).toEqual(['Pressed on 127.0.0.1']);
    expect(await agent.call('click', button('On localhost'))).toMatchObject({
      target: { frames: ['#far'] },
      dom: { added: ['Pressed on localhost'] },
    });
    const typed = await agent.call('fill', { target: { name: 'Field on localhost' }, value: 'far' });
    expect(typed.dom.states).toEqual(['textbox "Field on localhost": value "far"']);
  });

  test('hovers, drags and scrolls', async ({ agent, open }) => {
    await open('/form');
    expect((await agent.call('hover', { target: { text: 'Help' } })).dom.added).toEqual([
      'Orders ship on Mondays',
    ]);
    const drag = async (from, to) =>
      JSON.stringify((await agent.call('drag', { target: { text: from }, to: { text: to } })).dom);
    expect(await drag('Card', 'Bin')).toContain('Dropped Card');
    expect(await drag('Knob', 'Slot')).toContain('Knob moved');

    await open('/obstacles');
    expect((await agent.call('scroll', { y: 500 })).note).toMatch(/^Scrolled to 500 of/);
    await agent.call('scroll', { to: 'top' });
    expect((await agent.call('scroll', { y: -10 })).note).toMatch(/^It did not move/);
  });

  test('uploads files of the project, and treats others as external', async ({ agent, open, host }) => {
    const [project, elsewhere] = [tempFolder(), tempFolder()];
    writeFileSync(join(project, 'a.txt'), 'hello');
    writeFileSync(join(project, 'b.txt'), 'again');
    writeFileSync(join(elsewhere, 'private.txt'), 'private');
    symlinkSync(join(elsewhere, 'private.txt'), join(project, 'link.txt'));
    await open('/form');
    const local = await connectHttp(host, { name: 'tester', project });

    expect((await local.call('upload_file', { ...button('Attach'), paths: ['a.txt'] })).dom.added).toEqual([
      'File says hello',
    ]);
    const input = { target: { css: '[type=file]' } };
    expect((await local.call('upload_file', { ...input, paths: ['b.txt'] })).dom.changed[0].to).toBe(
      'File says again',
    );
    expect((await local.fail('upload_file', { ...input, paths: ['link.txt'] })).code).toBe('DENIED');
    expect((await agent.fail('upload_file', { ...input, paths: ['none.txt'] })).code).toBe('NOT_FOUND');
    await local.close();
  });
});

test('says why a target or a value will not do', async ({ agent, open }) => {
  await open('/obstacles');
  const twins = await agent.fail('click', button('Twin'));
  expect(twins).toMatchObject({
    code: 'AMBIGUOUS',
    error: expect.stringMatching(/"Twin" \[ref=\w+\], button "Twin" \[ref=/),
  });
  expect((await agent.call('click', { target: { role: 'button', name: 'Twin', nth: 1 } })).target.nth).toBe(
    1,
  );
  expect((await agent.fail('click', button('Secret'))).error).toContain('1 hidden element would');
  expect((await agent.fail('click', { target: {} })).error).toBe('The target is empty.');
  expect((await agent.fail('click', { target: { css: 'a[' } })).error).toContain('not a CSS selector');
  expect((await agent.fail('fill', { ...button('Far'), value: 'x' })).error).toContain('is not a field');
  expect((await agent.fail('press_key', { key: 'Hello' })).error).toBe('There is no key "Hello".');

  await open('/form');
  const fill = (name, value) => ({ target: { name }, value });
  expect((await agent.fail('fill', fill('Size', 'Huge'))).hint).toBe('Its options: Small, Large.');
  expect((await agent.fail('fill', fill('Day', 'tomorrow'))).error).toContain('is a date input');
  expect((await agent.call('fill', fill('Code', 'ab'))).note).toBe(
    'The page changed the value: the field holds "AB".',
  );
});

test("never shows a password's value", async ({ agent, open }) => {
  await open('/form');
  const filled = await agent.call('fill', { target: { name: 'Password' }, value: 'correct-horse-9' });
  expect(filled).toMatchObject({ target: { secret: true }, dom: { states: ['textbox "Password": filled'] } });
  const read = await agent.call('evaluate', {
    expression: 'Object.assign(document.forms[0].password, {type: "text"}).value',
  });
  const snapshot = await agent.call('take_snapshot');
  expect(snapshot).toContain('textbox "Password" [filled]');
  expect(JSON.stringify([read, snapshot, await agent.call('get_activity', { limit: 5 })])).not.toContain(
    'correct-horse',
  );
});
