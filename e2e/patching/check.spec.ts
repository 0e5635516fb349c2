import { expect, test } from '@playwright/test';
import { type Stage, useStage } from './stage.ts';

/** Edits a file as an agent does with its own tools, and checks at once. */
function checkAfter({ agent, app }: Stage, file: string, part: string, replacement: string) {
  app.edit(file, part, replacement);
  return agent.call('check_app', { files: [file] });
}

const textOf = (stage: Stage, css: string) => stage.evaluate(`document.querySelector('${css}')?.textContent`);

test.describe("check_app on React, in the developer's own browser", () => {
  const stage = useStage('react', 'with the plugin');

  test('waits for an update or a reload, and finds one that came before the call', async () => {
    const { agent, app } = stage;
    await stage.click('#count');
    expect(await checkAfter(stage, 'src/pricing.ts', '= 10', '= 20')).toEqual({
      status: 'ok',
      updated: ['src/pricing.ts'],
      reloaded: false,
      errors: [],
    });
    expect(await textOf(stage, '#price')).toBe('20');

    app.edit('src/Badge.jsx', "'new'", "'sale'");
    await stage.shows('mark', 'sale');
    expect(await agent.call('check_app')).toMatchObject({ status: 'ok', updated: ['src/Badge.jsx'] });
    expect(await agent.call('check_app')).toMatchObject({ status: 'ok', updated: [] });

    const [{ appWorkerId: sessionId }] = await agent.call('get_worker_topology');
    expect(await checkAfter(stage, 'src/greeting.js', 'hello', 'hi')).toMatchObject({
      status: 'ok',
      reloaded: true,
    });
    expect(await textOf(stage, 'h1')).toBe('hi');
    app.edit('index.html', 'Patch React', 'Edited');
    expect(await agent.call('check_app', { sessionId })).toMatchObject({
      status: 'ok',
      updated: ['index.html'],
    });
    expect(await stage.evaluate('document.title')).toBe('Edited');
    expect((await agent.fail('check_app', { files: ['src/absent.js'] })).code).toBe('NOT_FOUND');
  });
});

test.describe("check_app on React, in Sightline's browser", () => {
  const stage = useStage('react', 'without the plugin');

  test('gives each kind of error at its line, until it is mended', async () => {
    for (const [file, part, mistake, source, message] of [
      ['src/pricing.ts', 'net * 0', 'net * * 0', 'src/pricing.ts:4', 'Unexpected token'],
      ['src/Counter.tsx', './pricing.ts', './absent.ts', 'src/Counter.tsx:2', 'Failed to resolve import'],
      ['src/Counter.tsx', '{ price }', '{ cost as price }', 'src/Counter.tsx:2', "export named 'cost'"],
      ['src/pricing.ts', 'UNIT = 10', 'UNIT = explode()', 'src/pricing.ts:12', 'exploded'],
      ['src/pricing.ts', 'net * 0', 'nett', 'src/pricing.ts:4', 'nett is not defined'],
      ['src/greeting.js', "'hello'", "'hello", 'src/greeting.js:1', ''],
    ]) {
      expect(await checkAfter(stage, file, part, mistake), mistake).toMatchObject({
        status: 'broken',
        errors: [{ source, message: expect.stringContaining(message) }],
      });
      expect((await stage.agent.call('press_key', { key: 'Shift' })).note).toContain('The page is broken');
      expect(await checkAfter(stage, file, mistake, part), mistake).toMatchObject({
        status: 'ok',
        errors: [],
      });
      expect((await stage.agent.call('click', { target: { css: '#count' } })).note).toBeUndefined();
    }
  });

  test('stays broken while another file is edited, and then says that this edit was missed', async () => {
    await checkAfter(stage, 'src/pricing.ts', 'UNIT = 10', 'UNIT = explode()');
    expect((await checkAfter(stage, 'src/basket.js', '+ 1', '+ 2')).status).toBe('broken');
    expect(await checkAfter(stage, 'src/pricing.ts', 'UNIT = explode()', 'UNIT = 10')).toMatchObject({
      status: 'stale',
      errors: [],
      note: expect.stringContaining('src/App.jsx missed an update'),
    });
    await stage.agent.call('reload_page');
    expect((await stage.agent.call('check_app')).status).toBe('ok');
  });
});

test.describe('check_app on Vue, under a base path', () => {
  const stage = useStage('vue', 'without the plugin', '/shop/');

  test('knows a store that keeps its old code, and an edit that needs no update', async () => {
    expect(await checkAfter(stage, 'src/basket.js', '+= 1', '+= 2')).toMatchObject({
      status: 'stale',
      note: expect.stringContaining('old code of the store in src/basket.js'),
    });
    expect((await stage.agent.call('click', { target: { css: '#basket' } })).note).toContain(
      'The page is stale',
    );
    await stage.shows('#basket', '1');
    await stage.agent.call('reload_page');
    expect(await stage.agent.call('check_app')).toMatchObject({
      status: 'ok',
      updated: ['src/basket.js'],
      reloaded: true,
    });
    expect((await checkAfter(stage, 'src/Counter.vue', '</template>', '</template>\n')).status).toBe('ok');
  });

  test('follows style sheets, and the files that they import', async () => {
    await stage.load('styles.html');
    for (const [file, part, replacement, css, padding] of [
      ['src/styles/linked.css', '2px', '12px', '#linked', '12px'],
      ['src/styles/_sizes.scss', '1px', '2px', '#sass b', '6px'],
      ['src/styles/Swatches.vue', '5px', '15px', '#scoped', '15px'],
    ]) {
      expect(await checkAfter(stage, file, part, replacement)).toMatchObject({
        status: 'ok',
        updated: [file],
      });
      expect(await stage.evaluate(`getComputedStyle(document.querySelector('${css}')).padding`)).toBe(
        padding,
      );
    }
    expect(await checkAfter(stage, 'src/styles/nested.scss', '$unit', '$absent')).toMatchObject({
      status: 'broken',
      errors: [
        { source: 'src/styles/nested.scss:5', message: expect.stringContaining('Undefined variable') },
      ],
    });
  });
});
