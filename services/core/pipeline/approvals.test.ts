import { expect, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { serve } from '../../testing/host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

test('a held call runs only once the person approves', async () => {
  const { host, agent, methodCalls } = await supervisedApp();
  const reply = agent.call('call_method', risky());
  const request = await host.nextRequest();
  expect(request).toMatchObject({
    agent: 'ada',
    tool: 'call_method',
    effect: 'code',
    place: { app: 'scripted' },
  });
  expect(methodCalls()).toEqual([]);

  host.approvals.decide(request.id, { approved: true });
  expect(await reply).toEqual({ result: 'done' });
  expect((await agent.call('get_activity')).entries).toMatchObject([{ decision: 'approved', outcome: 'ok' }]);
});

test("a denial gives the agent the person's reason", async () => {
  const { host, agent, methodCalls } = await supervisedApp();
  const reply = agent.fail('call_method', risky());
  host.approvals.decide((await host.nextRequest()).id, { approved: false, reason: 'Not on live data' });
  expect(await reply).toMatchObject({
    code: 'DENIED',
    error: 'The person denied call_method: Not on live data',
  });
  expect(methodCalls()).toEqual([]);
});

test('a retry and wait_for_approval join the first request, which runs once', async () => {
  const { host, agent, methodCalls } = await supervisedApp({ approvalHoldMs: 30 });
  const { status, approvalId } = await agent.call('call_method', risky());
  expect(status).toBe('pending');
  expect(await agent.call('call_method', risky())).toMatchObject({ approvalId });
  expect(await agent.call('wait_for_approval', { approvalId })).toMatchObject({ status, approvalId });
  expect(host.approvals.list()).toHaveLength(1);

  host.approvals.decide(approvalId, { approved: true });
  await expect.poll(() => host.journal.running()).toEqual([]);
  expect(await agent.call('call_method', risky())).toEqual({ result: 'done' });
  expect(await agent.call('wait_for_approval', { approvalId })).toEqual({ result: 'done' });
  expect(methodCalls()).toHaveLength(1);

  expect((await agent.call('call_method', risky())).approvalId).not.toBe(approvalId);
});

test('the same call on another page is no retry', async () => {
  const { host, app, agent } = await supervisedApp({ approvalHoldMs: 10 });
  const other = await connectApp(host);
  for (const { id } of [app, other]) {
    host.agents.find('ada').pageSessionId = id;
    await agent.call('call_method', risky());
  }
  expect(host.approvals.list().map(({ place }) => place.sessionId)).toEqual([app.id, other.id]);
});

test("one agent cannot collect another's result", async () => {
  const { host, agent } = await supervisedApp({ approvalHoldMs: 10 });
  const { approvalId } = await agent.call('call_method', risky());
  expect((await postApi(host, 'host/wait_for_approval', { approvalId })).status).toBe(404);
});

test('/api answers 202 while a call is held', async () => {
  const { host } = await supervisedApp({ approvalHoldMs: 10 });
  expect(await postApi(host, 'neural-link/call_method', risky())).toMatchObject({
    status: 202,
    body: { status: 'pending' },
  });
});

test('a request lapses when nobody decides', async () => {
  const { host, agent } = await supervisedApp({ approvalLapseMs: 30 });
  expect(await agent.fail('call_method', risky())).toMatchObject({ code: 'LAPSED' });
  expect(host.approvals.list()).toEqual([]);
});

test('a request lapses when its page reloads', async () => {
  const { host, app, agent } = await supervisedApp();
  const reply = agent.fail('call_method', risky());
  const { id } = await host.nextRequest();
  app.close();
  expect((await reply).error).toContain('its page reloaded');
  expect(host.approvals.decide(id, { approved: true })).toBe(false);
});

test('a request lapses when its agent goes away', async () => {
  const { host } = await supervisedApp({ approvalHoldMs: 10 });
  const leaving = await connectShim(host);
  await leaving.call('call_method', risky());
  await leaving.close();
  await expect.poll(() => host.approvals.list()).toEqual([]);
});

test('an approved call goes to the app that it was shown for', async () => {
  const { host, agent, methodCalls } = await supervisedApp();
  const reply = agent.call('call_method', risky());
  const { id } = await host.nextRequest();
  await connectApp(host, { appName: 'latecomer' });
  host.approvals.decide(id, { approved: true });
  await reply;
  expect(methodCalls()).toHaveLength(1);
});

test('with nobody to ask, a call is refused at once and the flag is named', async () => {
  const host = await serve();
  await connectApp(host);
  const agent = await connectHttp(host);
  expect(await agent.fail('call_method', risky())).toMatchObject({
    code: 'APPROVAL_REQUIRED',
    error: expect.stringContaining('--allow code'),
  });
  await agent.close();
  await host.close();
});
