import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { appOn, expect, sessionIds, test } from './fixtures.ts';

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

test('asks again when a value changed beyond what its preview shows', async ({ page, urlOf }) => {
  const host = await startAttendedHost({ policy: { preset: 'supervised' } });
  const agent = await connectHttp(host);
  await page.goto(await urlOf('writes', { bridgeUrl: host.address.bridgeUrl }));
  const setNotes = async (last: string) => {
    const notes = [...'abcdefghij', last].map((text) => ({ text }));
    await page.locator('#todos').waitFor();
    await page.evaluate(`held.setNotes(${JSON.stringify(notes)})`);
    await expect(page.locator('#todos')).toContainText(last);
  };
  await setNotes('early');
  await expect.poll(() => sessionIds(agent)).toHaveLength(1);

  const written = appOn(agent, (await sessionIds(agent))[0]).set('Todos', { notes: [] });
  const first = await host.nextRequest();
  await setNotes('late');
  host.approvals.decide(first.id, { approved: true });
  const second = await Promise.race([host.nextRequest(), written]);
  expect(second.targetChanged).toBe(true);
  expect(second.preview).toEqual(first.preview);
  host.approvals.decide(second.id, { approved: true });
  expect(await written).toMatchObject({ success: true });
  await agent.close();
  await host.close();
});
