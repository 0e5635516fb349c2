import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve, tempFolder } from '../../testing/host.ts';
import { connectMemory, git } from '../../testing/memory.ts';
import { startModelServer } from '../../testing/models.ts';
import { startS3 } from '../../testing/s3.ts';

let s3, model, hosts, first, second;

function clone(name = 'shop') {
  const folder = tempFolder();
  git(folder, 'init');
  git(folder, 'remote', 'add', 'origin', `https://example.com/acme/${name}.git`);
  return folder;
}

beforeAll(async () => {
  [s3, model] = await Promise.all([startS3(), startModelServer()]);
  const config = {
    storage: s3.storage,
    allow: ['destroy'],
    embeddings: { provider: 'openai', url: model.url, model: 'm' },
  };
  hosts = await Promise.all([serve({ config, env: s3.env }), serve({ config, env: s3.env })]);
  [first, second] = await Promise.all(hosts.map((host) => connectMemory(host, clone())));
}, 180_000);
afterAll(async () => {
  await Promise.all(hosts.map((host) => host.close()));
  await Promise.all([s3.close(), model.close()]);
});

test('two hosts that start, write and compact at once lose nothing', { timeout: 180_000 }, async () => {
  const notes = (name) => Array.from({ length: 33 }, (_, n) => `${name} note ${n}`);
  const write = async (agent, name) => {
    for (const note of notes(name)) await agent.remember(note, name);
  };
  await Promise.all([write(first, 'first'), write(second, 'second')]);
  for (const agent of [first, second]) {
    expect([await agent.responses('first'), await agent.responses('second')]).toEqual([
      notes('first'),
      notes('second'),
    ]);
    await agent.untilEmbedded();
    expect(await agent.call('healthcheck')).toMatchObject({
      status: 'healthy',
      database: { location: s3.storage.url, memories: 66 },
    });
  }
  expect(hosts.filter(({ home }) => existsSync(join(home, 'store')))).toEqual([]);
});

test('what one host saves, summarizes and erases, the other sees at once', async () => {
  const { id } = await first.remember('The staging port is 8443, see #7.', 'ports');
  expect(await second.call('query_raw_memories', { query: 'staging port', nResults: 1 })).toMatchObject({
    mode: 'hybrid',
    results: [{ id }],
  });
  await Promise.all([first, second].map((agent) => agent.call('summarize_sessions', { sessionId: 'ports' })));
  expect((await first.call('get_all_summaries')).total).toBe(1);
  expect((await first.call('get_neighbors', { id: '#7' })).total).toBe(2);

  await Promise.all([first.call('delete_memory', { id }), second.remember('Saved meanwhile.', 'ports')]);
  for (const agent of [first, second]) expect(await agent.responses('ports')).toEqual(['Saved meanwhile.']);
});

async function tablesInStore() {
  const listing = await fetch(`${s3.filesUrl}/`, { headers: { accept: 'application/json' } });
  return (await listing.json()).Entries.map(({ FullPath }) => basename(FullPath));
}

/** An agent of a new repository, which has one memory, and the name of the table that holds it. */
async function startRepository(name) {
  const before = await tablesInStore();
  const agent = await connectMemory(hosts[0], clone(name));
  await agent.remember('The first note.', 'notes');
  await agent.untilEmbedded();
  const table = (await tablesInStore()).find(
    (made) => /^memories-\w+\.lance$/.test(made) && !before.includes(made),
  );
  return { agent, table };
}

test('a table that another host has only begun to make is finished', async () => {
  const { agent, table } = await startRepository('begun');
  const summaries = table.replace('memories', 'summaries');
  expect(await tablesInStore()).not.toContain(summaries);
  await fetch(`${s3.filesUrl}/${summaries}/_transactions/0-begun.txn`, { method: 'PUT', body: 'begun' });
  await agent.call('summarize_sessions', { sessionId: 'notes' });
  expect((await agent.call('get_all_summaries')).total).toBe(1);
});

test('a table that has data and has lost its manifests is an error, and is not made anew', async () => {
  const { table } = await startRepository('damaged');
  await fetch(`${s3.filesUrl}/${table}/_versions?recursive=true`, { method: 'DELETE' });
  const other = await connectMemory(hosts[1], clone('damaged'));
  const failure = await other.fail('add_memory', { prompt: '', thought: '', response: 'Over the old ones?' });
  expect(failure).toMatchObject({ code: 'UNAVAILABLE', error: expect.stringContaining(table) });
});

test('a store that has gone away is an error, not an empty memory', async () => {
  await s3.close();
  const failure = await first.fail('add_memory', { prompt: '', thought: '', response: 'lost?' });
  expect(failure).toMatchObject({ code: 'UNAVAILABLE', error: expect.stringContaining(s3.storage.url) });
  expect((await second.fail('query_raw_memories', { query: 'note' })).code).toBe('UNAVAILABLE');
  expect((await first.call('healthcheck')).status).toBe('unhealthy');
});
