import { button, expect, onBothBackends, test } from './fixtures.ts';

const AFTER_FRAMES = 'for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);';
// The first layout adds a scrollbar, and the next frame tells of it. That frame may still be to come.
const LISTEN = `
  ${AFTER_FRAMES}
  window.heard = [];
  const hear = (what) => () => heard.push(what);
  for (const type of ['resize', 'scroll', 'scrollend']) addEventListener(type, hear(type));
  visualViewport.onresize = hear('visual viewport');
  window.narrow = matchMedia('(max-width: 600px)');
  narrow.addEventListener('change', hear('media'));
  const far = [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Far');
  new ResizeObserver(hear('size')).observe(document.body);
  new IntersectionObserver(hear('intersection')).observe(far);
`;
const HEARD = `
  ${AFTER_FRAMES}
  [...new Set(heard.splice(0))].sort()
`;

onBothBackends(() => {
  test('an app hears nothing of a picture of what is out of view', async ({ agent, open }) => {
    await open('/obstacles');
    const heard = async () => (await agent.call('evaluate', { expression: HEARD })).result;
    await agent.call('evaluate', { expression: LISTEN });
    expect(await heard()).toEqual(['intersection', 'size']);

    for (const args of [{ fullPage: true }, button('Far')]) {
      await agent.call('take_screenshot', args);
      expect(await heard()).toEqual([]);
    }
    await agent.call('scroll', button('Far'));
    expect(await heard()).toEqual(['intersection', 'scroll', 'scrollend']);
  });
});
