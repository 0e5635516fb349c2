import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, limitFileSize } from '../../testing/disk.ts';
import { serve, tempFolder, tempHome } from '../../testing/host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { connectMemory } from '../../testing/memory.ts';
import { startModelServer } from '../../testing/models.ts';

test(
  'every acknowledged memory survives SIGKILL, with three agents writing',
  { timeout: 180_000 },
  async () => {
    const model = await startModelServer();
    const home = tempHome({ embeddings: { provider: 'openai', url: model.url, model: 'm' } });
    const project = tempFolder();
    const acknowledged = [];
    // The 32nd write starts a compaction, so the kills come before, in and after one.
    for (const writes of [1, 32, 33, 45]) {
      const host = await serve({ home });
      const agents = await Promise.all([1, 2, 3].map(() => connectMemory(host, project)));
      let count = 0;
      const write = async (agent) => {
        for (;;) {
          acknowledged.push((await agent.remember('A note.')).id);
          if (++count === writes)
            await host.close('SIGKILL').then(() => Promise.all(agents.map(({ close }) => close())));
        }
      };
      await Promise.allSettled(agents.map(write));
      expect(count).toBeGreaterThanOrEqual(writes);
    }

    const host = await serve({ home });
    const agent = await connectMemory(host, project);
    const found = (await agent.whole('query_raw_memories', { query: 'note', nResults: 1000 })).results.map(
      ({ id }) => id,
    );
    expect(found).toEqual(expect.arrayContaining(acknowledged));
    await agent.untilEmbedded();
    expect(await agent.call('healthcheck')).toMatchObject({
      status: 'healthy',
      database: { memories: new Set(found).size },
    });
    await Promise.all([host.close(), model.close()]);
  },
);

test.each(['.manifest', '.lance'])(
  'a store with torn %s files says so, is left alone, and stops no other server',
  async (ending) => {
    const host = await serve({ config: { allow: ['destroy'] } });
    const agent = await connectMemory(host);
    const { id } = await agent.remember('Precious.');
    await agent.call('manage_database', { action: 'stop' });
    const snapshot = () =>
      new Map(filesIn(join(host.home, 'store')).map((file) => [file, readFileSync(file)]));
    const whole = snapshot();
    for (const file of whole.keys()) if (file.endsWith(ending)) truncateSync(file, 20);
    const torn = snapshot();
    await agent.call('manage_database', { action: 'start' });

    for (const [tool, args] of [
      ['query_raw_memories', { query: 'precious' }],
      ['delete_memory', { id }],
    ]) {
      expect(await agent.fail(tool, args)).toMatchObject({
        code: 'UNAVAILABLE',
        error: expect.stringContaining('damaged'),
      });
    }
    expect(await agent.call('healthcheck')).toMatchObject({
      status: 'unhealthy',
      problems: [expect.stringContaining('damaged')],
    });
    expect((await (await connectHttp(host, { set: 'neural-link' })).call('healthcheck')).status).toBe(
      'healthy',
    );
    expect(snapshot()).toEqual(torn);

    for (const [file, bytes] of whole) writeFileSync(file, bytes);
    await agent.call('manage_database', { action: 'stop' });
    await agent.call('manage_database', { action: 'start' });
    expect(await agent.search('precious')).toEqual(['Precious.']);
    await host.close();
  },
);

test('a write that finds no room fails clearly, and loses nothing', async () => {
  const host = await serve();
  const agent = await connectMemory(host);
  await agent.remember('Before.');
  limitFileSize(host.address.pid, 100);
  expect(
    await agent.fail('add_memory', { prompt: '', thought: '', response: 'No room.', sessionId: 's' }),
  ).toMatchObject({
    code: 'UNAVAILABLE',
    error: expect.stringContaining('out of disk space'),
  });
  expect(await agent.search('before')).toEqual(['Before.']);
  expect((await agent.call('healthcheck')).problems.join()).toContain('out of disk space');
  limitFileSize(host.address.pid, 'unlimited');
  await agent.remember('After.');
  expect(await agent.responses()).toEqual(['Before.', 'After.']);
  await host.close();
});

test("a power cut that zeroes the host's unsynced files stops nothing", async () => {
  const first = await serve();
  const { project, remember } = await connectMemory(first);
  await remember('Kept.');
  await first.close('SIGKILL');
  const torn = filesIn(first.home).filter((file) =>
    /(host|memory-projects)\.json$|\.(jsonl|log)$/.test(file),
  );
  expect(torn).toHaveLength(4);
  for (const file of torn) writeFileSync(file, Buffer.alloc(statSync(file).size));

  const host = await serve({ home: first.home });
  const agent = await connectMemory(host, project);
  await agent.remember('New.');
  expect(await agent.responses()).toEqual(['Kept.', 'New.']);
  const { entries } = await (await connectHttp(host)).call('get_activity', { changesOnly: true });
  expect(entries).toMatchObject([{ tool: 'add_memory', outcome: 'ok' }]);
  await host.close();
});
