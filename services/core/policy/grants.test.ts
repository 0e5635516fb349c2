import { expect, onTestFinished, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { connectStatefulApp } from '../../testing/stateful-app.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

const set = (path: string, value: number) => ({ id: 'cart', properties: { [path]: value } });

/** Every write is asked about, and answers "pending" at once. */
async function stage() {
  const host = await startAttendedHost({ approvalHoldMs: 1, policy: { preset: 'supervised' } });
  const state = { a: 0, b: 0, c: 0 };
  const app = await connectStatefulApp(host, state);
  const agent = await connectHttp(host, { name: 'ada' });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
  });
  const write = (path: string, value: number, more = {}) =>
    agent.call('set_instance_properties', { ...set(path, value), ...more });
  /** Decides a request, and waits until its call has ended or is shown again. */
  async function decide(id: string, decision) {
    const { callId } = host.approvals.list().find((request) => request.id === id);
    const shownAgain = () => host.approvals.list().find((request) => request.callId === callId);
    host.approvals.decide(id, decision);
    await expect
      .poll(() => shownAgain() ?? !host.journal.running().some((call) => call.id === callId))
      .toBeTruthy();
    return shownAgain();
  }
  const collect = async (approvalId: string) => (await agent.fail('wait_for_approval', { approvalId })).code;
  return { host, app, agent, state, write, decide, collect };
}

test.each(['connection', 'always'])(
  'a grant (%s) is not given by a request that is shown again',
  async (span) => {
    const { host, state, write, decide, collect } = await stage();
    const { approvalId } = await write('a', 1);
    state.a = 5;
    const again = await decide(approvalId, { approved: true, span });
    expect(again.targetChanged).toBe(true);
    expect(host.policy.view().grants).toEqual([]);

    await decide(again.id, { approved: false });
    expect(await collect(approvalId)).toBe('DENIED');
    expect([(await write('a', 1)).status, (await write('b', 1)).status]).toEqual(['pending', 'pending']);
    expect(state).toEqual({ a: 5, b: 0, c: 0 });
  },
);

test('a grant does not cover a call that was denied, until the person approves that call', async () => {
  const { host, app, state, write, decide, collect } = await stage();
  const [denied, other] = [await write('a', 1), await write('b', 1)];
  await decide(denied.approvalId, { approved: false });
  await collect(denied.approvalId);
  await decide(other.approvalId, { approved: true, span: 'always' });

  const retry = await write('a', 1, { sessionId: app.id });
  expect(host.approvals.list()).toMatchObject([{ id: retry.approvalId, contested: true }]);
  await write('c', 1);
  expect(state).toEqual({ a: 0, b: 1, c: 1 });

  await decide(retry.approvalId, { approved: true });
  expect(await write('a', 1)).toMatchObject({ success: true });
});

test('a grant does not cover a call that waits with a changed target', async () => {
  const { app, state, write, decide } = await stage();
  const [moved, other] = [await write('a', 1), await write('b', 1)];
  state.a = 5;
  await decide(moved.approvalId, { approved: true });
  await decide(other.approvalId, { approved: true, span: 'always' });
  expect((await write('a', 1, { sessionId: app.id })).status).toBe('pending');
  expect(state.a).toBe(5);
});

test("a script's approval covers neither its denied call nor one whose target changed", async () => {
  const { host, agent, state, decide } = await stage();
  const code = `
    const set = (path) => tools.set_instance_properties({ id: 'cart', properties: { [path]: 1 } });
    await Promise.allSettled([set('a'), set('b'), set('c')]);
    await set('a');`;
  await agent.call('run_script', { code });
  await expect.poll(() => host.approvals.list()).toHaveLength(3);
  const [a, b, c] = host.approvals.list();
  await decide(a.id, { approved: false });
  state.b = 5;
  const movedB = await decide(b.id, { approved: true, span: 'script' });
  expect(host.approvals.list()).toEqual([c, movedB]);

  await decide(c.id, { approved: true, span: 'script' });
  expect(host.approvals.list()).toEqual([movedB]);
  await decide(movedB.id, { approved: false });
  expect(await host.nextRequest()).toMatchObject({ arguments: set('a', 1), contested: true });
  expect(state).toEqual({ a: 0, b: 5, c: 1 });
});

test.each([
  ['its agent is paused', 'PAUSED', ({ agents }) => agents.setPaused('ada', true)],
  ['all are paused', 'PAUSED', ({ agents }) => agents.setAllPaused(true)],
  ['its effect is denied', 'DENIED', ({ policy }) => policy.setRule({ effect: 'write', verdict: 'deny' })],
])('an approval neither runs nor grants a waiting call once %s', async (_, code, change) => {
  const { host, state, write, decide, collect } = await stage();
  const { approvalId } = await write('a', 1);
  change(host);
  await decide(approvalId, { approved: true, span: 'always' });
  expect(await collect(approvalId)).toBe(code);
  expect([state.a, host.policy.view().grants]).toEqual([0, []]);
});

test("revoking a token ends the client's grants and those of its copies, and no other's", async () => {
  const { host } = await supervisedApp();
  const copies = [await connectHttp(host), await connectHttp(host)];
  for (const copy of copies) onTestFinished(() => copy.close());
  for (const copy of copies) {
    const reply = copy.call('call_method', risky());
    host.approvals.decide((await host.nextRequest()).id, { approved: true, span: 'always' });
    await reply;
  }
  host.policy.grant({ agent: 'ada', tool: 'call_method', effect: 'code' }, 'always');
  expect(host.policy.view().grants).toHaveLength(3);

  host.credentials.revoke('test-client');
  expect(host.policy.view().grants).toMatchObject([{ agent: 'ada' }]);
  expect(host.agents.list().filter(({ connections }) => connections > 0)).toMatchObject([{ name: 'ada' }]);
});

test('a denial outlasts a restart, as the grant does', async () => {
  const first = await supervisedApp();
  const denied = first.agent.fail('call_method', risky('denied'));
  first.host.approvals.decide((await first.host.nextRequest()).id, { approved: false });
  await denied;
  first.host.policy.grant({ agent: 'ada', tool: 'call_method', effect: 'code', app: 'scripted' }, 'always');
  await first.host.close();

  const host = await startAttendedHost({}, first.host.home);
  await connectApp(host);
  const agent = await connectHttp(host, { name: 'ada' });
  expect(await agent.call('call_method', risky('other'))).toEqual({ result: 'other' });
  const retry = agent.fail('call_method', risky('denied'));
  host.approvals.decide((await host.nextRequest()).id, { approved: false });
  expect((await retry).code).toBe('DENIED');
  await agent.close();
  await host.close();
});

test('choosing a preset keeps every rule, and says which effects they override', async () => {
  const { host, agent } = await supervisedApp();
  host.policy.setRule({ effect: 'code', verdict: 'deny' });
  host.policy.setRule({ effect: 'write', agent: 'ada', verdict: 'ask' });
  for (const preset of ['default', 'read-only', 'autonomous'] as const) host.policy.setPreset(preset);
  expect(host.policy.view()).toMatchObject({ preset: 'autonomous', overridden: ['code'], rules: [{}, {}] });
  expect((await agent.fail('call_method', risky())).code).toBe('DENIED');

  host.policy.resetToPreset();
  expect(host.policy.view()).toMatchObject({ overridden: [], rules: [{ agent: 'ada' }] });
});
