import { expect, onBothBackends, read, test } from './fixtures.ts';

const field = (name) => ({ target: { name } });

onBothBackends(() => {
  test('fill sends key events and one change, and keeps the focus', async ({ agent, open }) => {
    await open('/entry');
    await agent.call('fill', { ...field('City'), value: 'Porto' });
    expect(await read(agent, 'heard.splice(0)')).toEqual(['down', 'up Porto', 'change Porto']);
    await agent.call('press_key', { key: 'Enter' });
    await agent.call('fill', { ...field('Due'), value: '2030-01-31' });
    expect(await read(agent, 'heard')).toEqual(['down', 'submit', 'up Porto', 'due 2030-01-31']);
  });

  test('fill spreads a code over its boxes, however they pass the focus on', async ({ agent, open }) => {
    await open('/entry');
    for (const id of ['input', 'keyup', 'late', 'still']) {
      const first = { target: { css: `#${id} :first-child` } };
      for (const value of ['12 34', '9876']) await agent.call('fill', { ...first, value });
      expect((await agent.fail('fill', { ...first, value: '12345' })).error).toContain('a row of 4 boxes');
      expect(await read(agent, `codeIn('${id}')`)).toBe('9,8,7,6');
    }
  });

  test('type_text presses a key for each character', async ({ agent, open }) => {
    await open('/entry');
    await read(
      agent,
      'story.onkeydown = ({ key, code, shiftKey }) => void heard.push([key, code, shiftKey].join()); 0',
    );
    await agent.call('type_text', { ...field('Story'), text: 'A!é😀\r\n語' });
    expect(await read(agent, '[story.value, ...heard]')).toEqual([
      'A!é😀\n語',
      'A,KeyA,true',
      '!,Digit1,true',
      'é,,false',
      '😀,,false',
      'Enter,Enter,false',
      '語,,false',
    ]);
    await agent.call('type_text', { target: { css: '#late :first-child' }, text: '4815' });
    expect(await read(agent, 'codeIn("late")')).toBe('4,8,1,5');
  });
});

test('type_text adds to a field, masks a password, and says when it was cut short', async ({
  agent,
  open,
}) => {
  await open('/entry');
  expect((await agent.call('type_text', { text: 'x' })).note).toContain('No element had the focus');
  await agent.call('type_text', { ...field('Mail'), text: 'example.com\tbattery-staple-7' });
  expect(await read(agent, '[mail.value, pass.value.length]')).toEqual(['ada@example.com', 16]);
  const told = [await read(agent, 'pass.value'), await agent.call('get_activity', { limit: 5 })];
  expect(JSON.stringify(told)).not.toContain('battery');

  expect(await agent.call('type_text', { ...field('Stop'), text: 'abcd' })).toMatchObject({
    dialog: { message: 'Enough' },
    note: 'Only the first 2 of 4 characters were typed.',
  });
  await agent.call('handle_dialog', { accept: true });
});

test('fill tells what a mask, a tag input, a limit and a slider made of the value', async ({
  agent,
  open,
}) => {
  await open('/entry');
  const noteOf = async (name, value) => (await agent.call('fill', { ...field(name), value })).note;
  expect(await noteOf('Phone', '5550199')).toContain('holds "555-0199"');
  expect(await noteOf('Tags', 'red,green,')).toBe('The page took the text out of the field.');
  expect(await read(agent, 'chips.innerText')).toBe('red\ngreen');
  expect(await noteOf('Short', 'abcdef')).toContain('holds "abc"');
  expect((await agent.fail('fill', { ...field('Age'), value: 'old' })).error).toMatch(
    /rejected.*Digits only/,
  );

  expect(await noteOf('Volume', 84)).toBeUndefined();
  expect(await read(agent, 'volume.ariaValueNow')).toBe('84');
  expect(await noteOf('Volume', 80.5)).toContain('to 80, and no nearer');
  expect((await agent.fail('fill', { ...field('Volume'), value: 101 })).error).toContain('from 0 to 100');
});

test('works editors, terminals and lists that no library made', async ({ agent, open }) => {
  await open('/entry');
  await agent.call('fill', { ...field('Sheet'), value: 'Final' });
  await agent.call('fill', { ...field('Shell'), value: 'ls -a\n' });
  await agent.call('select_option', { ...field('Fruit'), value: 'Plum' });
  expect((await agent.call('select_option', { ...field('Sort by'), value: 'price' })).chosen).toEqual([
    'Price',
  ]);
  expect(await read(agent, '[sheet.textContent, output.textContent, fruit.value, orders.hidden]')).toEqual([
    'Final',
    '$ ls -a\n',
    'Plum',
    true,
  ]);
});
