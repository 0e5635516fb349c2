import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { contentsOf, filesHolding, filesIn } from '../../testing/disk.ts';
import { knowledgeAgent } from '../../testing/knowledge.ts';
import { connectMemory } from '../../testing/memory.ts';
import { startModelServer } from '../../testing/models.ts';
import { tempProject } from '../../testing/project.ts';
import { Upkeep } from './upkeep.ts';
import { digestOf } from './vector-table.ts';

let host;
let model;
beforeAll(async () => {
  // The tests decide when a table is compacted, and so which versions it has.
  vi.spyOn(Upkeep.prototype, 'noteCommit').mockReturnValue();
  model = await startModelServer();
  host = await startAttendedHost({
    allow: ['destroy'],
    embeddings: { provider: 'openai', url: model.url, model: 'm' },
  });
});
afterAll(() => Promise.all([host.close(), model.close()]));

const DAMAGE = {
  empty: (file) => truncateSync(file, 0),
  truncated: (file) => truncateSync(file, statSync(file).size >> 1),
  zeroed: (file) => writeFileSync(file, Buffer.alloc(statSync(file).size)),
  garbage: (file) => writeFileSync(file, 'not what was written '.repeat(40)),
  missing: (file) => rmSync(file),
};
const KINDS = Object.keys(DAMAGE);
/** Zeroes one word in place, which leaves a file that LanceDB reads without an error. */
function punchHole(file, word) {
  const bytes = readFileSync(file);
  for (let at; (at = bytes.indexOf(word)) >= 0;) bytes.fill(0, at, at + word.length);
  writeFileSync(file, bytes);
}
const manifestsOf = (table) => filesIn(join(table, '_versions')).filter((file) => file.endsWith('.manifest'));

async function whileStopped(owner, damage) {
  await host.storage.stop(owner);
  damage();
  host.storage.start(owner);
}

/** Two memories that are compacted and indexed, and a third in a commit of its own. */
async function threeMemories() {
  const agent = await connectMemory(host);
  await agent.remember('First note.');
  await agent.remember('Second note.');
  const archive = await host.servers['memory-core'].core.archiveOf(agent);
  const compact = async () => (await archive.open('memories')).optimize();
  await compact();
  await agent.remember('Third9note.');
  await agent.untilEmbedded();
  return { agent, compact, table: join(host.home, 'store', `memories-${digestOf(archive.name)}.lance`) };
}

async function expectWorking({ agent, compact }, texts) {
  expect(await agent.responses()).toEqual(texts);
  await agent.remember('Later note.');
  await compact();
  expect(await agent.responses()).toEqual([...texts, 'Later note.']);
  expect(await agent.call('query_raw_memories', { query: 'first' })).toMatchObject({
    mode: 'hybrid',
    results: expect.arrayContaining([expect.objectContaining({ response: 'First note.' })]),
  });
}

test.each([
  ...KINDS.map((kind) => [kind, 'manifest']),
  ...[...KINDS, 'holed'].map((kind) => [kind, 'data file']),
])(
  "with the last write's %s %s, the store loses that write alone, and health says so",
  async (kind, part) => {
    const memory = await threeMemories();
    const { agent, table } = memory;
    const [file] = part === 'manifest' ? manifestsOf(table) : filesHolding(join(table, 'data'), 'Third9note');
    let before;
    await whileStopped('memory-core', () => {
      if (kind === 'holed') punchHole(file, 'Third9note');
      else DAMAGE[kind](file);
      before = contentsOf(table).get(file);
    });

    await expectWorking(memory, ['First note.', 'Second note.']);
    await whileStopped('memory-core', () => undefined);
    const { status, problems } = await agent.call('healthcheck');
    expect({ status, problems }).toEqual({
      status: 'degraded',
      problems: [expect.stringMatching(/with 2 records.*lost: up to 1 write\./)],
    });
    const folder = /are in (.+)\. Remove/.exec(problems[0])[1];
    const kept = filesIn(folder).find((path) => basename(path) === basename(file));
    expect(kept && readFileSync(kept)).toEqual(before);
    if (part === 'manifest') expect(filesHolding(folder, 'Third9note')).toHaveLength(1);
    expect((await agent.call('delete_memory', { sessionId: 's' })).message).toContain(folder);

    rmSync(folder, { recursive: true });
    expect((await agent.call('healthcheck')).status).toBe('healthy');
  },
);

const HARMLESS = {
  'an index file': (table) => filesIn(join(table, '_indices')).slice(-1),
  'the version hint': (table) => [join(table, '_versions', 'latest_version_hint.json')],
  'an older manifest': (table) => manifestsOf(table).slice(1, 2),
  'the transactions': (table) => filesIn(join(table, '_transactions')),
  'every file of the vectors': (table) =>
    filesIn(join(host.home, 'store')).filter(
      (file) => file.startsWith(table.replace(/\.lance$/, '.vectors-')) && !file.endsWith('.json'),
    ),
};

test.each(Object.keys(HARMLESS).flatMap((part) => ['truncated', 'missing'].map((kind) => [part, kind])))(
  'with %s %s, nothing is lost',
  async (part, kind) => {
    const memory = await threeMemories();
    const files = HARMLESS[part](memory.table);
    expect(files).not.toEqual([]);
    await whileStopped('memory-core', () => files.forEach(DAMAGE[kind]));
    await expectWorking(memory, ['First note.', 'Second note.', 'Third9note.']);
    await memory.agent.untilEmbedded();
    expect((await memory.agent.call('healthcheck')).problems).toBeUndefined();
  },
);

test('a table that was just compacted survives the loss of its newest manifest', async () => {
  const memory = await threeMemories();
  await memory.compact();
  await whileStopped('memory-core', () => DAMAGE.empty(manifestsOf(memory.table)[0]));
  await expectWorking(memory, ['First note.', 'Second note.', 'Third9note.']);
});

test('a hole in the only data file is an error that names it, and its way out works', async () => {
  const { agent, table, compact } = await threeMemories();
  await compact();
  const [file] = filesHolding(join(table, 'data'), 'Third9note');
  await whileStopped('memory-core', () => punchHole(file, 'Third9note'));
  const before = contentsOf(join(table, 'data'));

  const { code, error, hint } = await agent.fail('get_session_memories', { sessionId: 's' });
  expect(code).toBe('UNAVAILABLE');
  expect(error).toContain(`data/${basename(file)} have changed`);
  expect(error).toContain("delete the table's _checksums folder");
  expect(hint).toContain('restore that folder from a copy');
  expect(contentsOf(join(table, 'data'))).toEqual(before);

  await whileStopped('memory-core', () => rmSync(join(table, '_checksums'), { recursive: true }));
  expect((await agent.responses()).slice(0, 2)).toEqual(['First note.', 'Second note.']);
});

test('the knowledge base makes good what its torn tables have lost', async () => {
  const agent = await knowledgeAgent(host, tempProject({ 'a.js': 'export const walrus = 1;\n' }));
  await agent.sync();
  const store = join(host.home, 'store');
  const tables = readdirSync(store).filter((name) => /^knowledge-\w+-(chunks|files)\.lance$/.test(name));
  expect(tables).toHaveLength(2);
  await whileStopped('knowledge-base', () =>
    tables.forEach((name) => DAMAGE.empty(manifestsOf(join(store, name))[0])),
  );
  expect(await agent.sourcesOf('walrus')).toEqual(['a.js']);
  expect((await agent.call('healthcheck')).status).toBe('healthy');
});
