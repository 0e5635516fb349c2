import { expect, test } from './fixtures.ts';

test("call_method stays within the app's own functions", async ({ open }) => {
  const app = await open('writes');
  const id = await app.idOf('Bank');
  for (const method of [
    'refs.field.ownerDocument.defaultView.eval',
    'refs.field.insertAdjacentHTML',
    'state.own.constructor.constructor',
  ]) {
    expect((await app.fail('call_method', { id, method, args: ['1'] })).error).toContain("app's own");
  }
  await app.call('call_method', { id, method: 'refs.field.focus' });
  await expect(app.page.locator('#amount')).toBeFocused();
});

test('a write holds no script', async ({ open }) => {
  const app = await open('writes');
  const id = await app.idOf('Todos');
  for (const properties of [
    { 'props.dangerouslySetInnerHTML': { __html: '<b>Hi</b>' } },
    { 'props.innerHTML': 'Hi' },
    { 'props.srcDoc': 'Hi' },
    { 'props.onclick': 'go()' },
    { 'props.as': 'script' },
    { 'form.link': { href: ' java\nscript:go()' } },
    { 'todos.0.title': '<img alt="<" src="" onerror="go()">' },
    { 'form.a': { $set: ['<a href="&#106;avascript:go()">'] } },
  ]) {
    expect((await app.fail('set_instance_properties', { id, properties })).error).toContain('run as script');
  }
  await app.set('Todos', { 'todos.0.title': 'JavaScript: <b>The Good Parts</b>', 'form.online': 'yes' });

  // What the app itself holds may be written back.
  await app.page.evaluate(`held.setNotes([{ text: '<script>' }])`);
  await expect(app.page.locator('#todos')).toContainText('<script>');
  await app.set('Todos', { notes: [{ text: '<script>' }, { text: 'Tea' }] });

  const shop = await open('react');
  const markup = '<iframe></iframe>';
  for (const change of [
    { data: { 'orders.placed': markup } },
    { action: { type: 'note', payload: markup } },
  ]) {
    const { error } = await shop.fail('modify_state_provider', { providerId: 'redux', ...change });
    expect(error).toContain('run as script');
  }
});
