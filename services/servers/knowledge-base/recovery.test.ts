import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve, tempHome } from '../../testing/host.ts';
import { knowledgeAgent } from '../../testing/knowledge.ts';
import { tempProject, writeFiles } from '../../testing/project.ts';

const code = (name) => `export function ${name}() {\n  return 1;\n}\n`;
const tablesIn = (home, kind) =>
  readdirSync(join(home, 'store'))
    .filter((name) => name.endsWith(`-${kind}.lance`))
    .map((name) => join(home, 'store', name));

async function start(home, project) {
  const host = await serve({ home, flags: ['--allow', 'destroy'] });
  const agent = await knowledgeAgent(host, project);
  onTestFinished(() => host.close());
  return { ...agent, stop: host.close };
}

test('an index outlives its host, takes in what changed meanwhile, and goes with its folder', async () => {
  const [home, project] = [
    tempHome(),
    tempProject({ 'a.js': code('a'), 'b.js': code('b'), 'c.js': code('c') }),
  ];
  const first = await start(home, project);
  await first.sync();
  await first.stop();
  writeFiles(project, { 'a.js': code('changed'), 'd.js': code('d') });
  rmSync(join(project, 'b.js'));

  const second = await start(home, project);
  expect(await second.sync()).toMatchObject({ added: 1, changed: 1, removed: 1, unchanged: 1 });
  await second.stop();
  rmSync(project, { recursive: true });
  await (await start(home, tempProject({}))).sync();
  await expect.poll(() => tablesIn(home, 'chunks')).toHaveLength(1);
});

test('a host that is killed while indexing leaves no passage missing or doubled', async () => {
  const filler = `// ${'word '.repeat(40)}\n`.repeat(10);
  const files = Array.from({ length: 900 }, (_, file) => [`f${file}.js`, filler + code('shared')]);
  const [home, project] = [tempHome(), tempProject(Object.fromEntries(files))];
  const first = await start(home, project);
  await new Promise((onprogress) => {
    first.call('manage_knowledge_base', { action: 'sync' }, { onprogress }).catch(() => undefined);
  });
  await first.stop('SIGKILL');
  await first.close();

  const second = await start(home, project);
  const { unchanged, ...counts } = await second.sync();
  expect(unchanged).toBeGreaterThan(0);
  expect(counts).toMatchObject({ files: 900, chunks: 900 });
  expect(await second.call('list_documents', { limit: 2000, maxTokens: 1_000_000 })).toMatchObject({
    count: 900,
  });
});

test('a lost table is made good, and a damaged one is reported and kept until it is deleted', async () => {
  const [home, project] = [tempHome(), tempProject({ 'a.js': code('walrus') })];
  const agent = await start(home, project);
  async function whileStopped(change) {
    await agent.call('manage_database', { action: 'stop' });
    change();
    await agent.call('manage_database', { action: 'start' });
  }
  await agent.sync();
  for (const kind of ['chunks', 'files']) {
    await whileStopped(() => rmSync(tablesIn(home, kind)[0], { recursive: true }));
    expect(await agent.sourcesOf('walrus')).toEqual(['a.js']);
  }

  const versions = join(tablesIn(home, 'chunks')[0], '_versions');
  await whileStopped(() =>
    readdirSync(versions).forEach((name) => writeFileSync(join(versions, name), 'damaged')),
  );
  expect(await agent.fail('query_documents', { query: 'walrus' })).toMatchObject({
    code: 'UNAVAILABLE',
    hint: expect.stringContaining('manage_knowledge_base'),
  });
  expect(await agent.call('healthcheck')).toMatchObject({ status: 'unhealthy' });
  expect(readdirSync(versions)).not.toEqual([]);
  await agent.call('manage_knowledge_base', { action: 'delete' });
  await agent.sync();
  expect(await agent.sourcesOf('walrus')).toEqual(['a.js']);
  expect(await agent.call('healthcheck')).toMatchObject({ status: 'healthy' });
});

test('while changes cannot be stored, results say that the index is behind', async () => {
  const [home, project] = [tempHome(), tempProject({ 'a.js': code('walrus') })];
  const agent = await start(home, project);
  await agent.sync();
  const transactions = join(tablesIn(home, 'chunks')[0], '_transactions');
  rmSync(transactions, { recursive: true });
  writeFileSync(transactions, 'in the way');
  writeFiles(project, { 'b.js': code('walrus') });

  expect(await agent.call('query_documents', { query: 'walrus' })).toMatchObject({
    results: [{ source: 'a.js' }],
    behind: expect.stringMatching(/^The index (could not take in|is behind)/),
  });
  expect(await agent.fail('manage_knowledge_base', { action: 'sync' })).toMatchObject({
    code: 'UNAVAILABLE',
  });
  expect(await agent.call('healthcheck')).toMatchObject({ status: 'degraded', index: { state: 'failed' } });
  rmSync(transactions);
  await agent.sync();
  expect(await agent.sourcesOf('walrus')).toEqual(['a.js', 'b.js']);
});
