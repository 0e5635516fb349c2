import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RotatingFile } from '../support/rotating-file.ts';
import { postApi } from '../testing/api.ts';
import { serve, tempFolder } from '../testing/host.ts';
import { connectApp } from '../testing/scripted-app.ts';
import { risky, supervisedApp } from '../testing/supervised-app.ts';

test('an acknowledged change survives a kill, and so does the journal with its last line torn', async () => {
  const first = await serve({ flags: ['--allow', 'code'] });
  await connectApp(first);
  await postApi(first, 'all/call_method', risky('before'));
  await first.close('SIGKILL');
  const file = join(first.home, 'journal', 'calls-000001.jsonl');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    v: 1,
    agent: 'script',
    tool: 'call_method',
    arguments: risky('before'),
    decision: 'allowed',
    outcome: 'ok',
    durationMs: expect.any(Number),
  });
  appendFileSync(file, '{"v":1,"seq":2,"tool":"call_me');

  const second = await serve({ home: first.home });
  await postApi(second, 'all/call_method', { id: 7 });
  expect((await postApi(second, 'host/get_activity')).body.entries).toMatchObject([
    { seq: 1, outcome: 'ok' },
    { seq: 2, outcome: 'error', decision: 'none' },
  ]);
  await second.close();
});

test('get_activity filters, and pages back without a gap', async () => {
  const { host, agent } = await supervisedApp({ allow: ['code'] });
  for (let index = 0; index < 60; index++) await postApi(host, 'all/call_method', risky(`call ${index}`));
  await agent.call('get_instance_properties', { id: 'cart', properties: ['id'] });
  expect((await agent.call('get_activity', { agent: 'ada' })).entries).toHaveLength(1);
  expect((await agent.call('get_activity', { changesOnly: true, since: 58 })).entries).toHaveLength(2);

  const seen = [];
  for (let before = 1000; before;) {
    const { entries, more } = await agent.call('get_activity', { tool: 'call_method', before });
    seen.unshift(...entries.map(({ seq }) => seq));
    before = more && Number(/\d+/.exec(more)[0]);
  }
  expect(seen).toEqual(Array.from({ length: 60 }, (_, index) => index + 1));
});

test('files rotate by size, the oldest go, and lines read back across files and blocks', async () => {
  const folder = tempFolder();
  const file = new RotatingFile(join(folder, 'lines.txt'), { maxBytes: 300_000, maxFiles: 3 });
  const lines = Array.from({ length: 100 }, (_, index) => `${index} ${'é'.repeat(10_000)}`);
  for (const line of lines) file.append(`${line}\n`);
  file.close();
  expect(readdirSync(folder)).toEqual(['lines-000005.txt', 'lines-000006.txt', 'lines-000007.txt']);

  const read = [];
  for await (const { line } of file.readBackwards()) read.unshift(line);
  expect(read).toEqual(lines.slice(60));
});
