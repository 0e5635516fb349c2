import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { tempHome } from '../../testing/host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

/** A host whose `evaluate` can be edited and only notes what it was given. A held call answers "pending" at once. */
async function start(home = tempHome({ approvalHoldMs: 1 })) {
  const host = await startAttendedHost({}, home);
  const ran: string[] = [];
  host.servers.browser.tools.evaluate = {
    preview: ({ expression }) => ({
      kind: 'text',
      subject: 'the page',
      text: expression,
      editableArgument: 'expression',
    }),
    run: ({ expression }) => (ran.push(expression), {}),
  };
  const agent = await connectHttp(host, { name: 'ada' });
  const close = () => agent.close().then(() => host.close());
  onTestFinished(close);
  /** Makes the call, and gives its request if the person is asked. */
  async function send(expression: string, more = {}) {
    const { approvalId } = await agent.call('evaluate', { expression, ...more });
    return host.approvals.list().find(({ id }) => id === approvalId);
  }
  /** Decides a request and waits for its call to end. The agent has not heard the outcome yet. */
  async function decide({ id }, decision) {
    host.approvals.decide(id, decision);
    await expect.poll(() => host.journal.running()).toEqual([]);
  }
  async function deny(expression: string) {
    const request = await send(expression);
    await decide(request, { approved: false });
    expect((await agent.fail('wait_for_approval', { approvalId: request.id })).code).toBe('DENIED');
  }
  const grant = () => host.policy.grant({ agent: 'ada', tool: 'evaluate', effect: 'code' }, 'always');
  return { host, agent, ran, send, decide, deny, grant, close };
}

test('a call that is running when its agent is paused finishes, and the next is refused', async () => {
  let finish;
  const { host, agent, methodCalls } = await supervisedApp(
    { allow: ['code'] },
    { answer: () => new Promise((resolve) => (finish = resolve)) },
  );
  const running = agent.call('call_method', risky());
  await expect.poll(methodCalls).toHaveLength(1);
  host.agents.setPaused('ada', true);
  expect((await agent.fail('call_method', risky('next'))).code).toBe('PAUSED');
  finish({ result: 'finished' });
  expect(await running).toEqual({ result: 'finished' });
  expect(methodCalls()).toHaveLength(1);
});

test.each([
  ['a pause', ({ agents }, isOn) => agents.setPaused('ada', isOn)],
  ['a rule', ({ policy }, isOn) => policy.setRule({ effect: 'code', verdict: isOn ? 'deny' : undefined })],
])(
  'once %s that stopped an approved call has ended, a retry is asked about with its edit',
  async (_, hold) => {
    const { host, ran, send, decide } = await start();
    const first = await send('theirs');
    hold(host, true);
    await decide(first, { approved: true, edited: 'mine' });
    hold(host, false);

    const retry = await send('theirs');
    expect([retry.draft, ran]).toEqual(['mine', []]);
    await decide(retry, { approved: true });
    expect(ran).toEqual(['mine']);
  },
);

test("the person's version of a request is lost on restart, and neither version runs", async () => {
  const first = await start();
  first.host.approvals.saveDraft((await first.send('theirs')).id, 'mine');
  await first.close();

  const second = await start(first.host.home);
  const retry = await second.send('theirs');
  expect([retry.draft, first.ran, second.ran]).toEqual([undefined, [], []]);
});

test('a grant does not let through a call that the person was editing before a restart', async () => {
  const first = await start();
  first.host.approvals.saveDraft((await first.send('theirs')).id, 'mine');
  first.grant();
  await first.close();

  const second = await start(first.host.home);
  expect(await second.send('theirs')).toMatchObject({ contested: true });
  expect(second.ran).toEqual([]);
});

test('a denied call does not get under a grant by asking for another size of reply', async () => {
  const { ran, send, deny, grant } = await start();
  await deny('denied');
  grant();
  expect(await send('denied', { maxTokens: 5000 })).toMatchObject({ contested: true });
  expect(ran).toEqual([]);
});

test('the 1,000 calls that were denied last are remembered', async () => {
  const first = await start();
  for (const expression of ['denied twice', 'oldest', 'kept']) await first.deny(expression);
  await first.close();
  const file = join(first.host.home, 'objections.json');
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  const later = Array.from({ length: 997 }, (_, index) => `another call ${index}`);
  writeFileSync(file, JSON.stringify({ ...stored, calls: [...stored.calls, ...later] }));

  const { ran, send, deny, grant } = await start(first.host.home);
  for (const expression of ['denied twice', 'newest']) await deny(expression);
  grant();
  for (const expression of ['denied twice', 'oldest', 'kept', 'newest']) await send(expression);
  expect(ran).toEqual(['oldest']);
});
