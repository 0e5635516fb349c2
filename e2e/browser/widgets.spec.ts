import { serveApp } from '../support/vite-app.ts';
import { button, expect, onBothBackends, read, test } from './fixtures.ts';

let app;
test.beforeAll(async () => (app = await serveApp('proving/widgets', { production: true })));
test.afterAll(() => app.close());

const page = (name) => `${app.url}?page=${name}`;
const combobox = (name) => ({ target: { role: 'combobox', name } });
const OPEN_LISTS =
  'document.querySelectorAll("[role=combobox][aria-expanded=true]:not([cmdk-input])").length';

onBothBackends(() => {
  test('chooses in react-select, Radix Select and cmdk', async ({ agent, open }) => {
    await open(page('choosers'));
    for (const name of ['Searchable', 'Fixed', 'Late', 'Radix']) {
      expect((await agent.call('select_option', { ...combobox(name), value: 'Java' })).chosen).toEqual([
        'Java',
      ]);
      await agent.call('fill', { ...combobox(name), value: 'Rust' });
      expect(await read(agent, `held.${name}`)).toBe('Rust');
    }
    await agent.call('select_option', { ...combobox('Several'), values: ['Go', 'Java'] });
    expect(
      await agent.call('select_option', { ...combobox('Several'), value: ['Java', 'Rust'] }),
    ).toMatchObject({ chosen: ['Rust'], dropped: ['Go'] });
    expect(await read(agent, 'held.Several')).toBe('Java,Rust');

    await agent.call('fill', { ...combobox('Palette'), value: 'Rust' });
    expect(await read(agent, '[held.Palette ?? "none", document.activeElement.value]')).toEqual([
      'none',
      'Rust',
    ]);
    await agent.call('select_option', { ...combobox('Palette'), value: 'Go' });
    expect(await read(agent, 'held.Palette')).toBe('Go');

    expect(await read(agent, OPEN_LISTS)).toBe(0);
    await agent.call('click', combobox('Fixed'));
    expect(await read(agent, OPEN_LISTS)).toBe(1);
  });

  test("shows and replaces a code editor's text exactly", async ({ agent, open }) => {
    await open(page('editor'));
    expect(await agent.call('take_snapshot')).toContain('[value="first line\\nsecond line"]');
    const code = 'if (a) {\n  b(["c"]);\n}\n';
    for (const value of [code, code.repeat(30)]) {
      expect((await agent.call('fill', { target: { role: 'textbox' }, value })).note).toBeUndefined();
      expect(await read(agent, 'held.text')).toBe(value);
    }
    expect(await agent.call('take_snapshot')).toContain('[only the lines in view]');
    await agent.call('fill', { target: { css: '#root' }, value: '' });
    expect(await read(agent, 'held.text')).toBe('');
  });

  test('drags in lists that need a distance, a hold, time to render or scrolling', async ({
    agent,
    open,
  }) => {
    await open(page('sortable'));
    const drag = (name, place) =>
      agent.call('drag', { target: { text: `${name} 1` }, to: { text: `${name} ${place}` } });
    for (const name of ['distance', 'hold', 'slow']) await drag(name, 3);
    await drag('long', 25);
    expect(await read(agent, 'held')).toEqual({ distance: 3, hold: 3, slow: 3, long: 25 });
    await drag('long', 22);
    expect(await read(agent, 'held.long')).toBe(21);
  });
});

test('a choice that cannot be made says so, changes nothing and leaves the list closed', async ({
  agent,
  open,
}) => {
  await open(page('choosers'));
  const refusal = (name, value) => agent.fail('select_option', { ...combobox(name), value });
  expect(await refusal('Searchable', 'Jav')).toMatchObject({
    error: 'combobox "Searchable" has no option "Jav".',
    hint: 'Its options: "Go", "JavaScript", "Java", "Rust".',
  });
  expect((await refusal('Radix', 'Zig')).hint).toContain('"Rust"');
  expect((await refusal('Fixed', 'Elm')).error).toContain('disabled');
  expect((await refusal('Fixed', ['Go', 'Rust'])).error).toContain('takes one option');
  expect((await refusal('Several', ['Go', 'Zig'])).error).toContain('no option "Zig"');
  expect((await refusal('Stuck', 'Rust')).error).toContain('still shows "Go"');
  expect((await agent.fail('select_option', { ...button('Settings') })).error).toContain('which option');
  expect(await read(agent, `[held, ${OPEN_LISTS}]`)).toEqual([{}, 0]);

  await agent.call('click', button('Settings'));
  await refusal('Inner', 'Zig');
  expect(await read(agent, `[!!document.querySelector('[role=dialog]'), ${OPEN_LISTS}]`)).toEqual([true, 0]);
});

test("works Element Plus's virtual lists and hidden inputs", async ({ agent, open }) => {
  await open(page('element-plus'));
  await agent.call('select_option', { ...combobox('Seat'), value: 'Seat 60' });
  await agent.call('select_option', { ...combobox('Seats'), value: ['Seat 2', 'Seat 250'] });
  await agent.call('fill', { target: { role: 'checkbox' }, value: true });
  await agent.call('fill', { target: { role: 'switch' }, value: true });
  expect(await read(agent, 'held')).toEqual({ Seat: 60, Seats: [2, 250], Meal: true, Aisle: true });
});
