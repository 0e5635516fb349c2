import { countTokens } from '../../bench/support/tokens.ts';
import { button, expect, onBothBackends, read, test } from './fixtures.ts';

onBothBackends(() => {
  test('tells of changes that leave every text node as it was', async ({ agent, open }) => {
    await open('/quiet-changes');
    const click = async (name) => (await agent.call('click', button(name))).dom;

    expect((await agent.call('click', button('Dead'))).note).toBe('Nothing changed, apart from the focus.');
    expect(await click('Select')).toEqual({ states: ['Selected "Some words to select".'] });
    expect(await click('Focus')).toMatchObject({ focus: 'textbox "Code"' });
    expect((await agent.call('press_key', { key: 'Control+a' })).dom).toEqual({
      states: ['Selected "abc".'],
    });
    expect((await agent.call('press_key', { key: 'Tab' })).dom).toEqual({ focus: 'checkbox "All"' });
    expect(await click('Scroll')).toEqual({ states: ['log "Log": scrolled to y 120'] });
    expect(await click('Rule')).toEqual({ states: ['The style sheets changed.'] });
    expect(await click('Fade')).toEqual({ added: ['Faded in'] });
    expect(await click('Tail')).toEqual({ states: ['p#tail: data-tail=Tail'] });
    expect(await click('Mixed')).toEqual({ states: ['checkbox "All": mixed'] });
    expect(await click('Sealed')).toEqual({ changed: [{ from: 'Sealed', to: 'Opened' }] });
    expect(await click('Copy')).toEqual({ added: ['Copied! (gone again)'] });
    expect(await click('Close')).toEqual({ closed: ['dialog "Sheet"'] });
    expect((await agent.call('hover', { target: { text: 'Glow' } })).dom.states).toEqual([
      expect.stringMatching(/^paragraph "Glow": color/),
    ]);
    // A loop that was already running draws this result, so it cannot be told from the loop's own work.
    expect((await agent.call('click', button('Round'))).note).toContain('updates by itself ("Round 1")');
    expect(await click('Animate')).toEqual({ states: ['paragraph "Some words to select": animating'] });
  });
});

test('tells which rows moved, and sums up those that changed together', async ({ agent, open }) => {
  await open('/lists');
  const click = async (name) => {
    const reply = await agent.call('click', button(name));
    expect(countTokens(JSON.stringify(reply))).toBeLessThan(200);
    return reply.dom;
  };

  expect(await click('Move')).toEqual({ moved: ['"Apple" from place 1 to 3 in list "Fruit"'] });
  expect(await click('Take')).toEqual({ moved: ['"Fig" to place 2 in list "Basket"'] });
  expect((await click('Sort')).rows).toEqual([
    {
      in: 'table "Scores"',
      count: 20,
      change: 'reordered',
      first: ['Team 20 140 points', 'Team 19 133 points'],
      last: 'Team 1 7 points',
    },
  ]);
  expect((await click('Same')).states).toEqual([expect.stringMatching(/^Drawn again: Scores, Team 20/)]);
  expect((await click('Score')).changed).toEqual([
    { from: '140 points', to: '0 points', in: 'Team 20 0 points' },
  ]);
  expect((await click('Ship')).rows).toMatchObject([
    { in: 'list "Parcels"', count: 3000, change: '3000 new, 3000 gone', last: 'Parcel 3000 shipped' },
  ]);
  expect((await click('Filter')).rows).toMatchObject([
    { count: 3, change: '2997 gone', first: ['Parcel 501 shipped', 'Parcel 1501 shipped'] },
  ]);
  expect((await click('Validate')).added).toHaveLength(4);
});

test('finds a control by its label among thousands, and shows the page that a click leads to', async ({
  agent,
  open,
}) => {
  await open('/lists');
  const { dom } = await agent.call('click', { target: { role: 'switch', name: 'Loud alerts' } });
  expect(dom.states).toEqual(['switch "Loud alerts": aria-checked=true']);

  const reply = await agent.call('click', button('Leave'));
  expect(reply.navigated.title).toBe('Form');
  expect(reply.dom.added).toContain('Old notes');
});

test('gives each changed row when asked for full detail', async ({ agent, open }) => {
  await open('/lists');
  const { dom } = await agent.call('click', { ...button('Ship'), detail: 'full' });
  expect(dom.changed[11]).toEqual({ from: 'Parcel 12 waits', to: 'Parcel 12 shipped' });
  expect(dom.more).toMatch(/^2988 more changed/);
});

test('looks at each row a bounded number of times when all move to another list', async ({ agent, open }) => {
  await open('/lists');
  const rows = 400;
  await read(
    agent,
    `() => {
    const items = Array.from({ length: ${rows} }, (_, index) => '<li>Item ' + index + '</li>').join('');
    document.body.innerHTML = '<button>All</button><ul id="from">' + items + '</ul><ul id="to" aria-label="Done"></ul>';
    const [from, to] = document.querySelectorAll('ul');
    document.querySelector('button').onclick = () => to.append(...from.children);
    const { checkVisibility } = Element.prototype;
    window.looks = 0;
    Element.prototype.checkVisibility = function (options) {
      looks++;
      return checkVisibility.call(this, options);
    };
  }`,
  );
  const { moved } = (await agent.call('click', button('All'))).dom;
  expect(moved.slice(0, 2)).toEqual([
    '"Item 0" to place 1 in list "Done"',
    '"Item 1" to place 2 in list "Done"',
  ]);
  const looks = await read(agent, 'looks');
  expect(looks).toBeGreaterThan(rows);
  expect(looks).toBeLessThan(20 * rows);
});

test('waits for an element in a document that has none yet, as when it begins to load', async ({
  agent,
  open,
}) => {
  await open('/races');
  await agent.call('evaluate', { expression: 'void document.documentElement.remove()' });
  const target = { css: '#count' };
  expect((await agent.call('find_elements', { target })).elements).toEqual([]);
  expect((await agent.fail('wait_for', { target, timeoutMs: 100 })).code).toBe('TIMEOUT');
});
