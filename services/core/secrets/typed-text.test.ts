import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { storedText } from '../../testing/disk.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { MASK } from './secrets.ts';

const PAGE = `<!doctype html><title>Sign in</title>
<label>Name <input id="who"></label> <label>Code <input id="code" type="password"></label>
<label>Locked <input id="locked" type="password" disabled></label>
<button onclick="send()">Send</button>
<script>
  function send() {
    const body = new FormData();
    body.append('client_secret', 'leakedpart');
    body.append('plan', 'gold');
    console.log({ password: 'leakedlog', user: 'ada' });
    fetch('/api?user[api_key]=leakedquery', { method: 'POST', body }).then((response) => response.text());
  }
</script>`;
const BODY = JSON.stringify({ token: { access: 'leakedobject' }, apiKeys: ['leakedlist'] });

const site = createServer(({ url }, response) =>
  url === '/' ? response.setHeader('content-type', 'text/html').end(PAGE) : response.end(BODY),
);
let host, agent;
const shownInWindow = [];
const at = (css) => ({ target: { css } });
const starred = (value) => JSON.parse(JSON.stringify(value).replace(MASK, '*'));
const latest = async (limit) => (await agent.call('get_activity', { limit })).entries;
const everythingKept = () => JSON.stringify(shownInWindow) + storedText(join(host.home, 'journal'));

beforeAll(async () => {
  await once(site.listen(0, '127.0.0.1'), 'listening');
  host = await startAttendedHost();
  for (const event of ['started', 'finished']) host.journal.on(event, (call) => shownInWindow.push(call));
  host.approvals.on('requested', (request) => {
    shownInWindow.push(request);
    queueMicrotask(() => host.approvals.decide(request.id, { approved: false }));
  });
  agent = await connectHttp(host, { name: 'ada' });
  await agent.call('open_page', { url: `http://127.0.0.1:${site.address().port}/` });
}, 60_000);
afterAll(async () => {
  await agent.close();
  await host.close();
  site.close();
});

test('keys pressed in a password field are masked, and an exported test takes them from one variable', async () => {
  await agent.call('press_key', { key: 'q', ...at('#who') });
  await agent.call('press_key', { key: 'z', ...at('#code') });
  for (const key of ['z', 'Shift+x', 'Tab']) await agent.call('press_key', { key });

  const keys = (await latest(5)).map((entry) => entry.arguments.key);
  expect(starred(keys)).toEqual(['q', '*', '*', '*', 'Tab']);
  expect(keys[1]).not.toBe(keys[2]);
  const { code, environment } = await agent.call('export_test');
  expect(code.match(/press\w*\(.*\)/g)).toEqual([
    "press('q')",
    "pressSequentially(secret('TEST_CODE'))",
    "press('Tab')",
  ]);
  expect(environment).toEqual(['TEST_CODE']);
});

test.each([
  ['fill', 'value'],
  ['type_text', 'text'],
])(
  'what %s enters is kept for an ordinary field, and masked for a password however short',
  async (tool, name) => {
    await agent.call(tool, { ...at('#who'), [name]: 'Ada99x' });
    await agent.call(tool, { ...at('#code'), [name]: 'pw' });
    expect(starred((await latest(2)).map((entry) => entry.arguments[name]))).toEqual(['Ada99x', '*']);
  },
);

test.each([
  ['fill', 'value'],
  ['type_text', 'text'],
  ['press_key', 'key'],
])('what %s never entered is masked: missed, blocked, invalid, denied or refused', async (tool, name) => {
  let count = 0;
  const fail = (args) => agent.fail(tool, { ...args, [name]: `leaked ${tool} ${'x'.repeat(++count)}` });
  const failures = [
    await fail(at('#gone')),
    await fail(at('#locked')),
    await fail({ selector: '#code' }),
    await fail({ target: 7 }),
  ];
  for (const verdict of ['ask', 'deny']) {
    host.policy.setRule({ effect: 'interact', verdict });
    failures.push(await fail(at('#code')));
  }
  host.policy.setRule({ effect: 'interact', verdict: 'allow' });
  expect(JSON.stringify(failures) + everythingKept()).not.toContain('leaked');
});

test("a real page's requests, responses and console lines are masked", async () => {
  const replies = [await agent.call('click', { target: { text: 'Send' } })];
  const { requests } = await agent.call('list_network_requests', { url: '/api' });
  const request = await agent.call('get_network_request', { requestId: requests[0].requestId });
  replies.push(requests, request, await agent.call('get_console_logs'));

  expect(starred(request.responseBody)).toEqual({ token: { access: '*' }, apiKeys: ['*'] });
  expect(starred(request.requestBody)).toMatch(/"client_secret"\s+\*\r\n[^]*"plan"\s+gold/);
  await host.timeline.page({}, 1);
  expect(JSON.stringify(replies) + everythingKept()).not.toContain('leaked');
});
