import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAttendedHost } from '../../../testing/attended-host.ts';
import { serve, tempFolder } from '../../../testing/host.ts';
import { connectMemory, neoMemory } from '../../../testing/memory.ts';
import { seededRandom } from '../../../testing/seeded-random.ts';

let host;
beforeAll(async () => {
  host = await serve({ flags: ['--allow', 'destroy'] });
});
afterAll(() => host.close());

const TOOL = 'manage_database_backup';
const TEXTS = ['zebra', 'café 東京 🚀', 'two\nlines\u2028"quoted"'];
const LINES = TEXTS.map((text, n) => JSON.stringify(neoMemory(`m${9 - n}`, text)));
const SUMMARY = {
  id: 'summary_s',
  embedding: [],
  metadata: {
    sessionId: 's',
    timestamp: 1_700_000_000_000,
    memoryCount: 3,
    title: 'T',
    category: 'bugfix',
    quality: '85',
    technologies: 'neo.mjs,css',
  },
  document: 'What happened.',
};
const recordsIn = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const withTime = (time) => LINES.join('\n').replaceAll('1700000000000', JSON.stringify(time));

test.each([
  ['as Neo writes it', `${LINES.join('\n')}\n`],
  ['with a BOM', `\uFEFF${LINES.join('\n')}`],
  ['with CRLF and blank lines', `\r\n${LINES.join('\r\n \r\n')}\r\n\r\n`],
  ['with CR alone', `${LINES.join('\r')}\r`],
  ['joined from several files', LINES.map((line) => `\uFEFF${line}\n`).join('')],
  ['with ISO timestamps', withTime('2023-11-14T22:13:20.000Z')],
  ['with an offset', withTime('2023-11-14T23:13:20+01:00')],
  ['with an offset without a colon', withTime('2023-11-14T23:13:20+0100')],
  ['with its texts only in the document', LINES.join('\n').replace(/"prompt".*?(?="sessionId")/gs, '')],
  ['with no zone', withTime('2023-11-14 22:13:20')],
  ['with quoted numbers', withTime('1700000000000')],
])('a backup %s gives the same memories, in its order', async (_, content) => {
  const agent = await connectMemory(host);
  expect(await agent.call(TOOL, agent.backupOf(content))).toMatchObject({
    imported: 3,
    total: 3,
    mode: 'merge',
  });
  const { memories } = await agent.call('get_session_memories', { sessionId: 's' });
  expect(memories.map(({ response, timestamp }) => [response, timestamp])).toEqual(
    TEXTS.map((text) => [text, '2023-11-14T22:13:20.000Z']),
  );
});

test('what is exported is what was imported, whatever the file was called', async () => {
  const agent = await connectMemory(host);
  const memories = [
    neoMemory('b', 'one', { toolsUsed: '["grep"]', custom: { a: 1 } }),
    neoMemory('a', 'two'),
  ];
  await agent.call(TOOL, agent.backupOf(memories, 'renamed.jsonl'));
  await agent.call(TOOL, agent.backupOf([SUMMARY], 'summaries-backup-1.jsonl'));
  const { files, exported } = await agent.call(TOOL, { action: 'export' });
  expect(exported).toEqual({ memories: 2, summaries: 1 });
  expect(files.map((file) => basename(file).replace(/\d/g, '0'))).toEqual([
    'memory-backup-0000-00-00T00-00-00.000Z.jsonl',
    'summaries-backup-0000-00-00T00-00-00.000Z.jsonl',
  ]);
  expect(files.map(recordsIn)).toEqual([memories.map((memory) => ({ ...memory, embedding: [] })), [SUMMARY]]);
  expect(await agent.call(TOOL, { action: 'import', file: files[0] })).toMatchObject({
    imported: 2,
    total: 2,
  });
  expect((await agent.call('get_all_summaries')).summaries).toMatchObject([
    { source: 'imported', quality: 85, technologies: ['neo.mjs', 'css'] },
  ]);
});

test.each([
  ['line 3: it is not valid JSON', `${LINES[0]}\r\n\r\n${LINES[1].slice(0, 40)}`],
  ['line 2: it is not a JSON object', `${LINES[0]}\n7`],
  ['line 1: it starts a JSON array', `[\n${LINES.join(',\n')}\n]`],
  [
    'line 1: metadata.timestamp: expected epoch milliseconds or an ISO 8601 time, not "01/02/2024"',
    withTime('01/02/2024'),
  ],
  ['not "2023-02-30T00:00:00Z"', withTime('2023-02-30T00:00:00Z')],
  ['line 1: metadata.sessionId', [neoMemory('x', 'r', { sessionId: undefined })]],
  ['line 2: the lines before it are memories', [neoMemory('x', 'r'), SUMMARY]],
  ['line 2, is not UTF-8', Buffer.from(LINES.join('\n'), 'latin1')],
  ['line 1, is not UTF-8', Buffer.from(`\uFEFF${LINES[0]}`, 'utf16le')],
  ['line 1, is longer than 8 MB', 'x'.repeat(9_000_000)],
])('a failed replace says "%s" and leaves the old data whole', async (problem, content) => {
  const agent = await connectMemory(host);
  await agent.remember('old');
  expect((await agent.fail(TOOL, { ...agent.backupOf(content), mode: 'replace' })).error).toContain(problem);
  expect(await agent.responses()).toEqual(['old']);
});

test('replace erases the old memories, but not for an empty file', async () => {
  const agent = await connectMemory(host);
  await agent.remember('Obsolete4note');
  expect(await agent.call(TOOL, { ...agent.backupOf('\n'), mode: 'replace' })).toMatchObject({
    imported: 0,
    total: 1,
  });
  await agent.call(TOOL, { ...agent.backupOf(LINES.join('\n')), mode: 'replace' });
  expect(await agent.responses()).toEqual(TEXTS);
});

test('a damaged backup is imported whole or refused by line (seed 6)', async () => {
  const agent = await connectMemory(host);
  const { below, pick } = seededRandom(6);
  const JUNK = [
    '"',
    '\\',
    '\n',
    '\r',
    '\0',
    '{',
    '}',
    ',',
    '-',
    '9e999',
    '\\ud800',
    'null',
    '"__proto__":{},',
    'é',
    '',
  ];
  const outcomes = new Set();
  for (let round = 0; round < 80; round++) {
    const clean = LINES.join('\n');
    const at = below(clean.length);
    const content = clean.slice(0, at) + pick(JUNK) + clean.slice(at + below(3));
    const before = await agent.whole('scan_memories');
    const {
      isError,
      content: [{ text }],
    } = await agent.raw(TOOL, { ...agent.backupOf(content), mode: 'replace' });
    const after = await agent.whole('scan_memories');
    outcomes.add(Boolean(isError));
    if (isError)
      expect([JSON.parse(text), after], content).toMatchObject([
        { code: 'INVALID_ARGUMENT', error: expect.stringMatching(/line \d/) },
        before,
      ]);
    else expect(after.total, content).toBe(3);
  }
  expect(outcomes.size).toBe(2);
});

test('a file outside the project, even behind a link, needs approval', async () => {
  const agent = await connectMemory(host);
  const outside = tempFolder();
  writeFileSync(join(outside, 'a.jsonl'), LINES[0]);
  symlinkSync(outside, join(agent.project, 'link'));
  for (const args of [
    { action: 'import', file: join(outside, 'a.jsonl') },
    { action: 'import', file: 'link/a.jsonl' },
    { action: 'export', file: 'link/new' },
  ]) {
    expect(await agent.fail(TOOL, args)).toMatchObject({
      code: 'APPROVAL_REQUIRED',
      hint: expect.stringContaining('external'),
    });
  }
  expect(readdirSync(outside)).toEqual(['a.jsonl']);
  expect((await agent.fail(TOOL, { action: 'import', file: 'none.jsonl' })).code).toBe('NOT_FOUND');
});

test('the person is told what a replace would erase, and can refuse', async () => {
  const attended = await startAttendedHost();
  const agent = await connectMemory(attended);
  await agent.remember('old');
  const failing = agent.fail(TOOL, { ...agent.backupOf(LINES.join('\n')), mode: 'replace' });
  const request = await attended.nextRequest();
  expect(request).toMatchObject({
    effect: 'destroy',
    preview: { text: expect.stringMatching(/the 1 memory .*the 3 of/) },
  });
  attended.approvals.decide(request.id, { approved: false });
  expect((await failing).code).toBe('DENIED');
  expect(await agent.responses()).toEqual(['old']);
  await attended.close();
});
