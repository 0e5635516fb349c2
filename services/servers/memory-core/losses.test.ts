import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { tempFolder } from '../../testing/host.ts';
import { connectMemory, neoMemory } from '../../testing/memory.ts';

const FACT = 'Prices are in cents.';
const BACKUP = 'manage_database_backup';

let host, agent;
const rule = (effect, verdict) => host.policy.setRule({ effect, verdict });
const update = (metadata) => ({ updates: [{ id: 'm', metadata }] });
const stored = async () => (await agent.call('scan_memories')).records[0];

beforeAll(async () => void (host = await startAttendedHost()));
afterAll(() => host.close());
beforeEach(async () => {
  rule('destroy', 'deny');
  rule('external', 'deny');
  agent = await connectMemory(host);
  await agent.call(BACKUP, agent.backupOf([neoMemory('m', FACT, { tags: ['money'], owner: 'Ada' })]));
  return () => agent.close();
});

test('with destroy denied, no update or import loses what a memory says', async () => {
  const before = await stored();
  const losing = [
    { response: '' },
    { response: 'x' },
    { prompt: null },
    { tags: [] },
    { owner: null },
    { sessionId: 'x' },
  ];
  for (const metadata of losing)
    expect((await agent.fail('update_memories', update(metadata))).code, JSON.stringify(metadata)).toBe(
      'DENIED',
    );
  expect((await agent.fail(BACKUP, agent.backupOf([neoMemory('m', 'x')]))).code).toBe('DENIED');
  expect(await stored()).toEqual(before);
});

test('adding to a memory, setting its time and importing it again are plain writes', async () => {
  const added = { tags: ['money', 'units'], reviewed: true, timestamp: 5, response: `${FACT} Always.` };
  expect(await agent.call('update_memories', update(added))).toMatchObject({ updated: 1 });
  const record = await stored();
  expect(record.metadata).toMatchObject(added);
  expect(await agent.call(BACKUP, agent.backupOf([record, neoMemory('n', 'New')]))).toMatchObject({
    total: 2,
  });
});

test('the person sees what would be lost, and other writes go on while they decide', async () => {
  rule('destroy', 'ask');
  const correcting = agent.call('update_memories', update({ response: 'Prices are in euros.' }));
  const { id, effect, preview } = await host.nextRequest();
  expect([effect, preview.changes]).toEqual([
    'destroy',
    [{ path: 'm.response', before: FACT, after: 'Prices are in euros.' }],
  ]);
  await agent.call('update_memories', update({ reviewed: true }));
  host.approvals.decide(id, { approved: true });
  await correcting;
  expect((await stored()).metadata).toMatchObject({ response: 'Prices are in euros.', reviewed: true });

  const stale = agent.fail('update_memories', update({ response: 'x' }));
  const request = await host.nextRequest();
  await agent.call('update_memories', update({ response: 'Prices are in euros. Rounded.' }));
  host.approvals.decide(request.id, { approved: true });
  expect((await stale).code).toBe('CONFLICT');
});

test('a summary that somebody wrote is lost only as a destroy', async () => {
  await agent.remember('Mine', 'own');
  const write = (sessionId, summary) => ['summarize_sessions', { sessionId, summary }];
  await agent.call('summarize_sessions', { includeAll: true });
  for (const sessionId of ['s', 'own']) {
    await agent.call(...write(sessionId, 'By hand.'));
    expect((await agent.fail(...write(sessionId, 'x'))).code).toBe('DENIED');
  }
  const rewritten = { kind: 'summaries', updates: [{ id: 'summary_s', document: 'x' }] };
  expect((await agent.fail('update_memories', rewritten)).code).toBe('DENIED');
  // A change of a memory's text erases the summary of its conversation.
  expect((await agent.fail('update_memories', update({ response: `${FACT} Always.` }))).code).toBe('DENIED');

  rule('destroy', 'ask');
  await agent.call(...write('own', 'Better.'));
  const replacing = agent.fail(...write('s', 'x'));
  host.approvals.decide((await host.nextRequest()).id, { approved: false });
  await replacing;
  expect((await agent.call('get_all_summaries')).summaries.map(({ summary }) => summary)).toEqual([
    'Better.',
    'By hand.',
  ]);
});

test("an export writes through no link, and not among Sightline's or git's own files", async () => {
  const { project } = agent;
  const outside = tempFolder();
  const exporting = (file) => ({ action: 'export', include: ['memories'], file });
  mkdirSync(join(project, '.git'));
  symlinkSync(outside, join(project, 'away'));
  for (const file of [join(host.home, 'journal/calls-99.jsonl'), '.git/refs/heads/a.jsonl', 'away/a.jsonl'])
    expect((await agent.fail(BACKUP, exporting(file))).code, file).toBe('DENIED');

  writeFileSync(join(outside, 'notes.txt'), 'Mine');
  symlinkSync(join(outside, 'notes.txt'), join(project, 'a.jsonl.partial'));
  symlinkSync(join(outside, 'new.txt'), join(project, 'a.jsonl'));
  await agent.call(BACKUP, exporting('a.jsonl'));
  await agent.call(BACKUP, { action: 'export' });
  expect([readdirSync(outside), readFileSync(join(outside, 'notes.txt'), 'utf8')]).toEqual([
    ['notes.txt'],
    'Mine',
  ]);
});
