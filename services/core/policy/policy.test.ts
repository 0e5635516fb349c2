import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

const read = { id: 'cart', properties: ['id'] };

async function approveWith(host, agent, span) {
  const reply = agent.call('call_method', risky());
  host.approvals.decide((await host.nextRequest()).id, { approved: true, span });
  await reply;
}

test('the narrowest rule wins over broader ones and the preset', async () => {
  const { host, app, agent } = await supervisedApp();
  const other = await connectApp(host, { appName: 'billing' });
  host.policy.setPreset('read-only');
  host.policy.setRule({ effect: 'code', agent: 'ada', verdict: 'allow' });
  host.policy.setRule({ effect: 'code', agent: 'ada', app: 'billing', verdict: 'deny' });

  expect(await agent.call('call_method', { ...risky(), sessionId: app.id })).toEqual({ result: 'done' });
  expect(await agent.fail('call_method', { ...risky(), sessionId: other.id })).toMatchObject({
    code: 'DENIED',
  });
  expect((await postApi(host, 'all/call_method', { ...risky(), sessionId: app.id })).status).toBe(403);
});

test('a page goes by its address, whatever its title', async () => {
  const policy = { rules: [{ effect: 'code', app: 'localhost:5173', verdict: 'deny' }] };
  const { agent } = await supervisedApp({ policy }, { appName: 'Checkout', origin: 'http://localhost:5173' });
  expect(await agent.fail('call_method', risky())).toMatchObject({ code: 'DENIED' });
});

test('no rule or grant opens a denied effect', async () => {
  const { host, agent } = await supervisedApp({ deny: ['code'] });
  host.policy.setRule({ effect: 'code', agent: 'ada', verdict: 'allow' });
  host.policy.grant({ agent: 'ada', tool: 'call_method', effect: 'code', app: 'scripted' }, 'always');
  expect(await agent.fail('call_method', risky())).toMatchObject({ code: 'DENIED' });
});

test('a grant covers one agent, tool and app', async () => {
  const { host, agent } = await supervisedApp();
  await approveWith(host, agent, 'connection');
  expect(await agent.call('call_method', risky('again'))).toEqual({ result: 'again' });

  const granted = { agent: 'ada', tool: 'call_method', effect: 'code', app: 'scripted' } as const;
  for (const change of [{ agent: 'bo' }, { tool: 'patch_code' }, { app: 'billing' }]) {
    expect(host.policy.decide({ ...granted, ...change })).toBe('ask');
  }
});

test('a grant for the connection ends with it', async () => {
  const { host } = await supervisedApp();
  const agent = await connectShim(host, { name: 'bo' });
  await approveWith(host, agent, 'connection');
  expect(host.policy.view().grants).toHaveLength(1);
  await agent.close();
  await expect.poll(() => host.policy.view().grants).toEqual([]);
});

test('a lasting grant outlives a restart, until it is revoked', async () => {
  const first = await supervisedApp();
  await approveWith(first.host, first.agent, 'always');
  await first.host.close();

  const host = await startAttendedHost({}, first.host.home);
  await connectApp(host);
  const agent = await connectHttp(host, { name: 'ada' });
  expect(await agent.call('call_method', risky())).toEqual({ result: 'done' });

  host.policy.revoke(host.policy.view().grants[0]);
  expect(JSON.parse(readFileSync(host.settings.path, 'utf8')).policy.grants).toEqual([]);
  await approveWith(host, agent, 'once');
  await agent.close();
  await host.close();
});

test('a paused agent is told so, and others go on', async () => {
  const { host, agent } = await supervisedApp();
  host.agents.setPaused('ada', true);
  expect(await agent.fail('get_instance_properties', read)).toMatchObject({ code: 'PAUSED' });
  expect((await postApi(host, 'all/get_instance_properties', read)).status).toBe(200);

  host.agents.setPaused('ada', false);
  expect(await agent.call('get_instance_properties', read)).toMatchObject({ properties: { id: 'cart' } });
});

test('pausing all holds for an agent that connects later', async () => {
  const { host } = await supervisedApp();
  host.agents.setAllPaused(true);
  expect((await postApi(host, 'all/get_instance_properties', read)).body.code).toBe('PAUSED');
});

test('a client that names itself escapes no pause, denial or revocation by connecting again', async () => {
  const { host } = await supervisedApp();
  const again = async () => {
    const agent = await connectHttp(host);
    onTestFinished(() => agent.close());
    return (await agent.fail('call_method', risky())).code;
  };
  host.policy.setRule({ effect: 'code', agent: 'test-client', verdict: 'deny' });
  expect([await again(), await again()]).toEqual(['DENIED', 'DENIED']);
  host.agents.setPaused('test-client', true);
  expect(await again()).toBe('PAUSED');
  host.credentials.revoke('test-client');
  expect(await again()).toBe('UNAUTHORIZED');
});

test('a second copy of a client is asked about what the first is asked about', async () => {
  const { host } = await supervisedApp();
  host.policy.setRule({ effect: 'read', agent: 'test-client', verdict: 'ask' });
  const copies = [await connectHttp(host), await connectHttp(host)];
  for (const copy of copies) onTestFinished(() => copy.close());
  const reply = copies[1].call('get_instance_properties', read);
  const { id, agent } = await host.nextRequest();
  expect(agent).toBe('test-client-2');
  host.approvals.decide(id, { approved: true, span: 'connection' });
  expect(await copies[1].call('get_instance_properties', read)).toEqual(await reply);
});

test('disconnecting an agent ends its shim and its waiting request', async () => {
  const { host } = await supervisedApp();
  const agent = await connectShim(host, { name: 'bo' });
  const closed = new Promise((resolve) => (agent.client.onclose = () => resolve(true)));
  const reply = agent.fail('call_method', risky());
  await host.nextRequest();

  host.agents.disconnect('bo');
  expect((await reply).error).toBe('The person has disconnected you.');
  expect(host.approvals.list()).toEqual([]);
  expect(await closed).toBe(true);
});

test("a client's token names it, and revoking it shuts out that client alone", async () => {
  const { host, agent } = await supervisedApp();
  const headers = { authorization: `Bearer ${host.credentials.issue('cursor')}`, 'x-sightline-agent': 'ada' };
  await postApi(host, 'all/get_instance_properties', read, { headers });
  expect((await agent.call('get_activity')).entries).toMatchObject([{ agent: 'cursor' }]);

  host.credentials.revoke('cursor');
  expect((await postApi(host, 'all/get_instance_properties', read, { headers })).status).toBe(401);
  await expect(connectShim(host, { name: 'cursor' })).rejects.toThrow(/revoked|closed/);
  await agent.call('get_instance_properties', read);
});
