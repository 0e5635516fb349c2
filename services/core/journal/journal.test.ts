import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RotatingFile } from '../../base/files/rotating-file.ts';
import { postApi } from '../../testing/api.ts';
import { sightline } from '../../testing/command-line.ts';
import { limitFileSize } from '../../testing/disk.ts';
import { serve, tempFolder } from '../../testing/host.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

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

test('while the journal cannot grow, replies and health say so, and no change is lost', async () => {
  const host = await serve({ flags: ['--allow', 'code'] });
  const app = await connectApp(host);
  const file = join(host.home, 'journal', 'calls-000001.jsonl');
  const change = async (label) => (await postApi(host, 'all/call_method', risky(label))).body;
  const recorded = () =>
    readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .flatMap(({ tool, outcome, result }) =>
        tool === 'call_method' && outcome === 'ok' ? result.result.slice(0, 6) : [],
      );
  await change('before');

  // A part of the next line fits.
  limitFileSize(host.address.pid, statSync(file).size + 20);
  expect(await change('during')).toEqual({
    result: 'during',
    journalWarning: expect.stringContaining('not on record'),
  });
  for (const set of ['all', 'neural-link', 'memory-core', 'knowledge-base']) {
    expect((await postApi(host, `${set}/healthcheck`)).body, set).toMatchObject({
      status: 'degraded',
      problems: [expect.stringContaining('The journal cannot be written')],
    });
  }
  expect((await postApi(host, 'host/get_activity', { changesOnly: true })).body.entries).toHaveLength(2);
  expect((await sightline(host.home, ['status'])).stdout).toMatch(
    /Problem +The journal cannot be written \(EFBIG.*Free some disk space/,
  );

  const expected = ['before', 'during'];
  let reply;
  while ((reply = await change('filler '.repeat(30_000))).result) expected.push('filler');
  expect(reply).toMatchObject({ code: 'UNAVAILABLE', error: expect.stringContaining('was not carried out') });
  expect(app.requests.filter(({ method }) => method === 'call_method')).toHaveLength(expected.length);
  const read = await postApi(host, 'all/get_instance_properties', { id: 'unrecorded', properties: ['id'] });
  expect(read.body).toEqual({ properties: { id: 'unrecorded' } });
  expect((await postApi(host, 'neural-link/healthcheck')).body.problems[0]).toContain('are lost');

  limitFileSize(host.address.pid, 'unlimited');
  await expect.poll(async () => (await postApi(host, 'neural-link/healthcheck')).body.status).toBe('healthy');
  expect(recorded()).toEqual(expected);
  expect(readFileSync(file, 'utf8')).not.toContain('unrecorded');
  // The backlog was full at 16 MB, give or take one entry.
  expect(Math.floor(statSync(file).size / 2 ** 20)).toBe(16);
  expect(await change('after')).toEqual({ result: 'after' });

  rmSync(join(host.home, 'journal'), { recursive: true });
  await change('anew');
  expect((await postApi(host, 'host/get_activity', { changesOnly: true })).body.entries).toHaveLength(1);
  await host.close();
});
