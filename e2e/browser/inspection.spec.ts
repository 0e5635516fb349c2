import { linesIn } from '../support/source-lines.ts';
import { button, expect, onBothBackends, read, test } from './fixtures.ts';

const { lineOf } = linesIn('browser/pages');
/** These pages are served without `.html`, from outside the project, so a place is a line of what was served. */
const at = (page: string, text: string) =>
  `line ${lineOf(`${page}.html`, text)} of the HTML as served at /${page}`;
const written = (text: string) => expect.stringContaining(at('cascade', text));

test('the cascade: each property has its winner, and each loser its reason', async ({ agent, open }) => {
  await open('/cascade');
  const stylesOf = async (css, ...styles) =>
    (await agent.call('inspect_element', { target: { css }, styles })).styles;

  expect(await stylesOf('#specific', 'color', 'width', 'height', 'left')).toMatchObject({
    color: {
      value: 'rgb(0, 0, 3)',
      winner: { selector: '#specific', source: written('rgb(0, 0, 3)') },
      lost: [
        { selector: '.specific', source: written('rgb(0, 0, 4)'), why: 'specificity: 0,1,0 against 1,0,0' },
      ],
    },
    width: {
      winner: { selector: '.later' },
      lost: [{ value: '10px', why: expect.stringMatching(/^order/) }],
    },
    height: {
      winner: { value: '11px !important' },
      lost: [
        { selector: 'the style attribute', source: written('height: 14px'), why: 'the winner is !important' },
      ],
    },
    left: {
      lost: [{ value: '13', why: 'invalid value' }],
      note: 'It has no effect, since position is static.',
    },
  });
  expect(await stylesOf('#layered', 'color', 'top')).toMatchObject({
    color: { value: 'rgb(0, 0, 1)', lost: [{ why: 'layer: @layer theme beats @layer base' }] },
    top: {
      value: '2px',
      winner: { selector: '#layered' },
      lost: [{ why: expect.stringContaining('base beats') }],
    },
  });
  expect(await stylesOf('#sides', 'margin', 'paddingLeft')).toMatchObject({
    margin: { winner: { property: 'margin-inline-start' }, alsoSetBy: [{ value: '4px' }] },
    'padding-left': {
      value: '7px',
      winner: { property: 'padding', value: 'var(--gap)' },
      lost: [{ value: '5px' }],
      variables: { '--gap': written('--gap:'), '--space': written('--space: 7px') },
    },
  });
  expect(await stylesOf('#mirrored', 'margin-right', 'margin-left')).toMatchObject({
    'margin-right': { value: '6px', winner: { value: '6px' } },
    'margin-left': { value: '4px', winner: { value: '4px' } },
  });
  expect(await stylesOf('.nested', 'width', 'height')).toMatchObject({
    width: { winner: { selector: '.family > .nested' } },
    height: {
      winner: { selector: '.family > .nested', when: '@media (width > 1px)', source: written('31px') },
    },
  });

  const inherited = { selector: '.family', inheritedFrom: expect.stringContaining('div.family') };
  expect(await stylesOf('b', 'color', 'width')).toMatchObject({
    color: { winner: inherited },
    width: { note: 'No rule sets it.' },
  });
  expect((await stylesOf('.reset', 'color')).color.winner).toMatchObject(inherited);
  expect((await stylesOf('.family button:not(.reset)', 'color')).color).toMatchObject({
    winner: { source: "the browser's default" },
    lost: [inherited],
  });
  expect((await stylesOf('.reverted', 'display')).display.winner.value).toBe('block');
  expect((await stylesOf('p.narrow', 'width')).width.lost).toMatchObject([
    { source: written('41px'), why: '@media (max-width: 100px) does not match' },
    { property: 'inline-size', why: '@container (min-width: 9000px) does not match' },
  ]);
  expect((await stylesOf('.animated', 'opacity')).opacity).toMatchObject({
    winner: { selector: '@keyframes fade', source: written('opacity: 0.5') },
    lost: [{ value: '0.9' }],
  });
  expect((await stylesOf('#host', 'color')).color.lost).toMatchObject([
    { selector: ':host', source: written(':host {') },
  ]);
  // The document's own rules for `.narrow` do not reach into the shadow root.
  expect((await stylesOf('#inner', 'width')).width).toMatchObject({
    winner: { selector: '#host::part(label)' },
    lost: [{ selector: '#inner', source: written('51px') }],
  });

  expect(Object.keys(await stylesOf('#specific'))).toEqual(['height', 'left', 'color']);
  expect((await stylesOf('.undefined')).color).toMatchObject({
    variables: { '--missing': 'not defined' },
    note: expect.stringContaining('invalid'),
  });
  expect(await agent.fail('inspect_element', { target: { css: 'b' }, styles: ['colour'] })).toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});

test('a plain page: the line of a tag, and of its listeners', async ({ agent, open }) => {
  await open('/cascade');
  const inspect = (css) => agent.call('inspect_element', { target: { css } });
  expect(await inspect('#listening')).toMatchObject({
    source: written('id="listening"'),
    listeners: [written('id="listening"'), written('function onKey')],
  });
  expect((await inspect('li + li')).source).toEqual(written('second'));
  expect((await inspect('ol')).source).toMatch(
    `${at('cascade', '<ul>')}, which has no source map (the nearest written tag`,
  );
});

test('problems name what hides, clips or covers an element, with the rule', async ({ agent, open }) => {
  await open('/unseen');
  const CASES: [object, ...string[]][] = [
    [button('Save').target, 'Hidden by display: none on section.closed', at('unseen', 'display: none')],
    [{ text: 'Ghost' }, 'visibility: hidden on section.ghost'],
    [{ text: 'Clear' }, 'opacity: 0 on section.clear'],
    [{ text: 'Folded' }, 'inside the closed details'],
    [{ text: 'Flat' }, 'no size', at('unseen', ' height: 0')],
    [{ text: 'Tall' }, 'Clipped (30 px at the bottom)', at('unseen', '/* window */')],
    [{ text: 'Menu' }, 'Covered by div.banner', 'z-index: 9999', 'trapped', at('unseen', 'translateX')],
    [{ text: 'Unplaced' }, 'z-index: 50', 'position is static'],
    [{ text: 'Veiled' }, 'Covered by div.veil'],
    [{ text: 'Numb' }, 'Clicks pass through', at('unseen', '/* numb */')],
    [{ text: 'Gone' }, 'no scrolling reaches it', at('unseen', '-9999px')],
    [{ text: 'A title' }, 'Text is truncated', at('unseen', 'ellipsis')],
    [{ text: 'Pale' }, 'Poor contrast, 2.32:1', at('unseen', '#aaa')],
    [{ text: 'Black on dark' }, 'Poor contrast, 1.1', at('unseen', 'oklch')],
    [{ text: 'Save draft' }],
    [{ text: 'Escaping' }],
    [{ text: 'Readable' }],
  ];
  for (const [target, ...parts] of CASES) {
    const { problems } = await agent.call('inspect_element', { target });
    expect(problems, JSON.stringify(target)).toHaveLength(Math.min(parts.length, 1));
    for (const part of parts) expect(problems[0]).toContain(part);
  }
});

onBothBackends(() => {
  test('it reaches into an iframe of another site, and the page notices nothing', async ({
    agent,
    open,
    site,
  }) => {
    await open('/unseen');
    await agent.call('wait_for', { target: { css: '#layered' } });
    await read(
      agent,
      `window.noticed = [];
      new MutationObserver(() => noticed.push('mutation')).observe(document, { subtree: true, childList: true, attributes: true });
      for (const type of ['scroll', 'resize', 'focusin', 'mouseover']) addEventListener(type, () => noticed.push(type), true);`,
    );
    const pagesServed = () => site.visits.filter((url) => !url.includes('favicon')).length;
    const before = pagesServed();

    const [framed, far, menu] = await Promise.all(
      [{ css: '#layered' }, { text: 'Far' }, { text: 'Menu' }].map((target) =>
        agent.call('inspect_element', { target, styles: ['color'] }),
      ),
    );
    expect(framed).toMatchObject({
      problems: [expect.stringMatching(/^Its iframe .* Covered by div#over-frame/)],
      styles: { color: { winner: { selector: '.layered' } } },
    });
    const frame = await read(agent, `document.querySelector('iframe').getBoundingClientRect().x`);
    expect(framed.box.x).toBe(frame + 10);
    expect(far.problems).toEqual([expect.stringContaining('Off-screen, below the viewport')]);
    expect(menu.problems).toEqual([expect.stringContaining(at('unseen', 'translateX'))]);
    expect(await read(agent, '[scrollY, noticed]')).toEqual([0, []]);
    expect(pagesServed()).toBe(before);
  });
});
