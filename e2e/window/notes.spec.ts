import { connectHttp, textOf } from '../../services/testing/mcp-client.ts';
import { launchChromium } from '../support/control-center.ts';
import { button, serveShop } from './demo-app.ts';
import { expect, makeSmall, pinsOn, tabAt, test } from './stage.ts';

test('the person points and tells, and the agent gets the words with their context', async ({
  launch,
  own,
}) => {
  const [center, shop] = await Promise.all([launch(), own(serveShop())]);
  await makeSmall(center);
  const ada = await own(connectHttp(center, { name: 'ada' }));
  const bob = await own(connectHttp(center, { name: 'bob', set: 'autonomous' }));
  const { pageId } = await ada.call('open_page', { url: shop.url });
  await ada.call('click', button('Add Yirgacheffe'));
  await ada.call('click', button('Apply code'));
  const panel = await center.show('Browser');
  const notes = panel.getByRole('region', { name: 'Notes' });
  const page = await tabAt(center, shop.url);
  const point = async () => {
    await notes.getByRole('button', { name: 'Point and tell' }).click();
    await notes.getByRole('button', { name: 'Stop picking' }).waitFor();
  };
  const tell = async (words: string) => {
    await expect(notes.getByLabel('Note', { exact: true })).toBeFocused();
    await center.window.keyboard.type(words);
    await center.window.keyboard.press('Enter');
    await expect(notes.getByRole('listitem').first()).toContainText(words);
  };

  await test.step('an agent that waits gets several elements, and the app is not clicked', async () => {
    const waiting = ada.raw('wait_for_note');
    await point();
    await page.getByRole('heading', { name: 'Nyeri' }).click({ modifiers: ['Shift'] });
    await page.getByRole('button', { name: 'Add Nyeri' }).hover();
    await page.getByRole('button', { name: 'Add Nyeri' }).click();
    await tell('Make these bigger');
    const reply = await waiting;
    expect(reply.content[0]).toMatchObject({ type: 'image', data: expect.stringMatching(/^.{1000}/) });
    const note = JSON.parse(textOf(reply));
    expect(note).toMatchObject({
      text: 'Make these bigger',
      pageId,
      elements: [
        { text: 'Nyeri', source: expect.stringMatching(/^src\/CoffeeCard.jsx:\d+$/) },
        { html: expect.stringContaining('<button') },
      ],
      components: [
        {
          className: 'CoffeeCard',
          source: expect.stringContaining('src/CoffeeCard.jsx:'),
          props: { coffee: { name: 'Nyeri' } },
        },
      ],
      errors: [{ at: 'src/pricing.js:18' }],
    });
    expect(
      (await ada.call('find_elements', { target: { ref: note.elements[0].ref } })).elements[0].name,
    ).toBe('Nyeri');
    expect(await ada.call('take_snapshot')).not.toMatch(/× Nyeri|Make these bigger/);
    await expect.poll(() => pinsOn(page)).toEqual(['Make these bigger\nada is on it']);

    expect((await bob.fail('answer_note', { noteId: note.noteId, text: 'Mine' })).code).toBe('NOT_FOUND');
    await ada.call('answer_note', { noteId: note.noteId, text: 'Done in src/style.css:3' });
    await expect(notes).toContainText('ada answered');
    await ada.call('navigate_page', { action: 'reload' });
    await expect.poll(() => pinsOn(page)).toEqual(['Make these bigger\nada: Done in src/style.css:3']);
    const { entries } = await bob.call('get_activity', { tool: 'wait_for_note' });
    expect(JSON.stringify(await bob.call('get_activity', { callId: entries[0].id }))).not.toContain('Nyeri');
    await notes.getByRole('button', { name: /^Remove the note/ }).click();
    await expect.poll(() => pinsOn(page)).toEqual([]);
  });

  await test.step('an agent that does not wait is told once, and only of its own notes', async () => {
    await point();
    const heading = page.getByRole('heading', { name: 'Huila' });
    await heading.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await heading.boundingBox();
    await page.mouse.move(x - 3, y - 3);
    await page.mouse.down();
    await page.mouse.move(x + width + 3, y + height + 3, { steps: 3 });
    await page.mouse.up();
    await notes.getByLabel('For').selectOption('For bob');
    await notes.getByLabel('Note', { exact: true }).focus();
    await tell('Too tight');
    expect(await ada.call('wait_for_note', { timeoutMs: 0 })).toMatchObject({ status: 'none' });
    expect((await bob.raw('healthcheck')).content[1]).toMatchObject({
      text: expect.stringMatching(/left 1 note.*run_script/),
    });
    expect((await bob.raw('healthcheck')).content).toHaveLength(1);
    const { result } = await bob.call('run_script', { code: 'return tools.wait_for_note({picture: false})' });
    expect(result).toMatchObject({
      text: 'Too tight',
      region: { width: Math.round(width + 6) },
      elements: [{ text: 'Huila' }],
    });
    // The tab is ada's.
    expect([result.pageId, result.elements[0].ref, result.data]).toEqual([undefined, undefined, undefined]);
  });

  await test.step("it works in the developer's own browser, where a page can make no note", async () => {
    const outside = await own(serveShop({ bridgeUrl: center.address.bridgeUrl }));
    const tab = await (await own(launchChromium())).newPage();
    await tab.goto(outside.url);
    await notes.getByLabel('Where to point').selectOption({ index: 1 });
    await point();
    // The page's own clicks and messages pick nothing.
    await tab.evaluate(
      `document.querySelector('h1').click(); document.body.dispatchEvent(new PointerEvent('pointerup'))`,
    );
    await tab.getByRole('heading', { name: 'Nyeri' }).click();
    await notes.getByLabel('Note', { exact: true }).waitFor();
    expect(await ada.call('wait_for_note', { timeoutMs: 0 })).toMatchObject({ status: 'none' });
    await tell('Rename it');
    expect(await ada.call('wait_for_note')).toMatchObject({
      text: 'Rename it',
      elements: [{ text: 'Nyeri', source: expect.stringMatching(/^src\/CoffeeCard.jsx:\d+$/) }],
      components: [{ className: 'CoffeeCard' }],
      hint: expect.stringContaining('no picture'),
    });
    await expect.poll(() => pinsOn(tab)).toEqual(['Rename it\nada is on it']);
  });
});
