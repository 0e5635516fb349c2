import { linesIn } from '../support/source-lines.ts';
import { serveApp } from '../support/vite-app.ts';
import { expect, test } from './fixtures.ts';

const { placeOf } = linesIn('styled');

const RULES = {
  '.from-html': placeOf('index.html', 'rgb(1,'),
  '.from-public': placeOf('public/static.css', 'color'),
  '.from-link': placeOf('src/styles/linked.scss', 'color:'),
  '.from-main': placeOf('src/styles/main.css', 'rgb(4,'),
  '.twice': placeOf('src/styles/main.css', 'second'),
  '.from-import': placeOf('src/styles/imported.css', 'color'),
  '.from-partial': placeOf('src/styles/_parts.scss', 'rgb(7,'),
  '.card__title': placeOf('src/styles/theme.scss', 'color: $ink'),
  '#module': placeOf('src/styles/Card.module.css', '/* label */'),
  '.scoped': placeOf('src/Panel.vue', 'rgb(14,'),
  '.deep': placeOf('src/Panel.vue', 'rgb(15,'),
  '.constructed': placeOf('src/badge.js', 'rgb(12,'),
  '.computed': 'unknown (a constructed style sheet whose text is in no source file)',
};

const TEMPLATE_TAGS = {
  '.twins span + span': placeOf('src/Panel.vue', 'count + 1'),
  s: placeOf('src/Panel.vue', 'v-else'),
  '.row + .row + .row': placeOf('src/Panel.vue', 'v-for'),
  h2: placeOf('src/Panel.vue', '<h2>'),
  aside: placeOf('src/Panel.vue', '<aside>'),
  '.deep': placeOf('src/Frame.vue', '<em'),
  u: `${placeOf('src/Panel.vue', 'v-html')} (the nearest written tag around it)`,
};

async function withApp(agent, open, options, use) {
  test.slow();
  const app = await serveApp('styled', options);
  try {
    await open(app.url);
    for (const css of ['aside', '#module'])
      await agent.call('wait_for', { target: { css }, timeoutMs: 30_000 });
    await use((css, styles) => agent.call('inspect_element', { target: { css }, styles }));
  } finally {
    await open('/cascade');
    await app.close();
  }
}

async function expectRules(inspect, rules) {
  for (const [css, place] of Object.entries(rules))
    expect.soft((await inspect(css, ['color'])).styles.color.winner.source, css).toBe(place);
}

test("Vite's defaults: rules, tags and handlers are at their lines", ({ agent, open }) =>
  withApp(agent, open, {}, async (inspect) => {
    await expectRules(inspect, {
      ...RULES,
      '.from-mixin': placeOf('src/styles/theme.scss', '@include'),
      '.from-loop-2': 'src/styles/theme.scss (generated from it, line unknown)',
    });
    for (const [css, place] of Object.entries(TEMPLATE_TAGS))
      expect.soft((await inspect(css)).source, css).toBe(place);
    expect((await inspect('.from-html')).source).toBe(placeOf('index.html', '<p'));
    expect((await inspect('.constructed')).source).toContain(
      `${placeOf('src/badge.js', 'class extends')} (the component's start`,
    );
    expect(await inspect('section button')).toMatchObject({
      source: placeOf('src/Samples.jsx', '<button'),
      owners: [
        `Action ${placeOf('src/Samples.jsx', '<button')}`,
        `Samples ${placeOf('src/Samples.jsx', '<Action')}`,
      ],
      listeners: [`click: save ${placeOf('src/Samples.jsx', 'function save')}`],
    });
    expect(await inspect('.scoped')).toMatchObject({
      owners: [`Frame ${placeOf('src/Frame.vue', '<div')}`, `Panel ${placeOf('src/Panel.vue', '<button')}`],
      listeners: [`click: ${placeOf('src/Panel.vue', '@click')}`],
    });
  }));

test('with css.devSourcemap, what a mixin or a loop writes has its line too', ({ agent, open }) =>
  withApp(agent, open, { config: { css: { devSourcemap: true } } }, (inspect) =>
    expectRules(inspect, {
      ...RULES,
      '.from-mixin': placeOf('src/styles/_parts.scss', 'color: $shade'),
      '.from-loop-2': placeOf('src/styles/theme.scss', 'rgb(10,'),
    }),
  ));

test('a production build says what it cannot place', ({ agent, open }) =>
  withApp(agent, open, { production: true, config: { build: { sourcemap: true } } }, async (inspect) => {
    const { source, styles } = await inspect('.from-main', ['color']);
    expect(source).toContain(`${placeOf('src/Samples.jsx', 'function Samples')} (the component's start`);
    expect(styles.color.winner.source).toMatch(
      /^assets\/\S+\.css \(built, and no source map gives the line\)$/,
    );
    expect((await inspect('.twins span + span')).source).toMatch(
      new RegExp(`${TEMPLATE_TAGS['.twins span + span']}$`),
    );
  }));
