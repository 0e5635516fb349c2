import { expect, test } from '@playwright/test';
import { useStage, WAYS } from './stage.ts';

test.describe('A patch that the dev server serves', () => {
  const stage = useStage('react', WAYS[0]);

  test('reaches a tab that opens later, whose console says so', async () => {
    const { agent, app } = stage;
    await stage.patch('Counter', 'increment', 'current + 1', 'current + 5');
    const { pageId, sessionId } = await agent.call('open_page', { url: app.url });
    expect(sessionId).toBeDefined();
    await expect
      .poll(async () => JSON.stringify(await agent.call('get_console_logs', { sessionId, type: 'warn' })))
      .toContain('This page runs patched code that is not on disk: Counter.increment');
    await agent.call('click', { pageId, target: { css: '#count' } });
    const expression = "document.querySelector('#count').textContent";
    expect((await agent.call('evaluate', { pageId, expression })).result).toBe('5');
  });
});

test.describe("A patch in the agent's own tab", () => {
  const stage = useStage('react', WAYS[1]);

  test('is no step of an exported test, while a state write leaves a comment and is listed as skipped', async () => {
    const { agent } = stage;
    const { components } = await agent.call('query_component', { selector: { className: 'Counter' } });
    await agent.call('set_instance_properties', { id: components[0].id, properties: { 'state.count': 7 } });
    await stage.patch('Counter', 'increment', 'current + 1', 'current + 5');
    await stage.click('#count');

    const { code, skipped } = await agent.call('export_test');
    const tools = ['set_instance_properties'];
    // The stage reads the page with `evaluate`, which is not replayed either.
    expect(skipped.filter((entry) => !entry.startsWith('evaluate'))).toEqual(
      tools.map((tool) => expect.stringMatching(`^${tool} \\(seq \\d+\\)$`)),
    );
    expect(code.match(/(?<=\/\/ Not replayed: )(?!evaluate)\w+|\.click\(/g)).toEqual([...tools, '.click(']);
  });
});
