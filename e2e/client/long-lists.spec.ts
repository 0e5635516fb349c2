import { expect, test } from './fixtures.ts';

test('a program gets every store and listener, and a count of what a log has dropped', async ({
  agent,
  inject,
}) => {
  const app = await inject('many');
  const api = async (tool, args = {}) => {
    const code = `return tools.${tool}(${JSON.stringify({ sessionId: app.sessionId, ...args })})`;
    return (await agent.call('run_script', { code, maxTokens: 100_000, timeoutMs: 600_000 })).result;
  };
  await app.browse('wait_for', { target: { text: 'React' } });

  const { stores } = await api('list_stores');
  expect(stores.filter(({ kind }) => kind === 'mobx')).toHaveLength(80);
  expect(stores.filter(({ id }) => id.startsWith('provided'))).toHaveLength(120);
  expect(await app.store('mobx79')).toEqual({ index: 79 });
  await app.modify('provided119', { index: -1 });
  expect(await app.store('provided119')).toEqual({ index: -1 });

  expect((await app.browse('click', { target: { name: 'Count' } })).stores).toMatchObject([
    { id: 'provided60' },
    { unwatched: 20 },
  ]);

  expect(await api('inspect_store', { storeId: 'redux' })).toMatchObject({ count: 200, omitted: 50 });
  expect(await api('get_route_history')).toMatchObject({ count: 50, omitted: 11 });
});

test('an element lists all of its listeners, each once', async ({ open }) => {
  const app = await open('plain');
  await app.page.evaluate(() => {
    const button = document.body.appendChild(document.createElement('heard-often'));
    const handlers = Array.from({ length: 301 }, () => () => undefined);
    for (const handler of [...handlers, ...handlers]) button.addEventListener('click', handler);
    button.removeEventListener('click', handlers[0]);
  });
  const id = await app.idOf('heard-often');
  const { listeners, note } = await app.call('get_dom_event_listeners', {
    componentId: id,
    maxTokens: 100_000,
  });
  expect(listeners).toHaveLength(300);
  expect(note).toContain('first 30');
});
