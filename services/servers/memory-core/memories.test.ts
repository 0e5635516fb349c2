import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { estimateTokens } from '../../base/text/tokens.ts';
import { filesHolding } from '../../testing/disk.ts';
import { serve, tempFolder } from '../../testing/host.ts';
import { connectMemory, git, neoMemory } from '../../testing/memory.ts';

let host;
beforeAll(async () => {
  host = await serve({ flags: ['--allow', 'destroy'] });
});
afterAll(() => host.close());

test("a memory comes back in Neo's shape, in the agent's own conversation", async () => {
  const [agent, other] = [await connectMemory(host), await connectMemory(host)];
  const turn = {
    prompt: 'Why?',
    thought: 'Hm.',
    response: 'Because.',
    model: 'm',
    amountToolCalls: 2,
    toolsUsed: ['a,b'],
  };
  const { id, sessionId, timestamp } = await agent.call('add_memory', turn);
  expect(await agent.call('get_session_memories', { sessionId })).toEqual({
    sessionId,
    count: 1,
    total: 1,
    memories: [
      {
        ...turn,
        id,
        sessionId,
        timestamp,
        type: 'agent-interaction',
        agent: expect.stringMatching(/^agent-/),
      },
    ],
  });
  expect(await agent.call('healthcheck')).toMatchObject({
    status: 'healthy',
    session: { currentId: sessionId },
    database: { memories: 1, summaries: 0 },
    pendingEmbeddings: 0,
  });
  expect((await other.call('add_memory', turn)).sessionId).not.toBe(sessionId);
});

test('a conversation keeps its order, and its pages fit the reply', async () => {
  const agent = await connectMemory(host);
  const texts = Array.from({ length: 45 }, (_, n) => `turn ${n}`);
  for (const text of texts) await agent.remember(text);
  const read = [];
  for (let offset = 0; offset !== undefined;) {
    const page = await agent.call('get_session_memories', { sessionId: 's', offset });
    expect(page.count).toBeLessThan(45);
    read.push(...page.memories.map(({ response }) => response));
    offset = page.nextOffset;
  }
  expect(read).toEqual(texts);
  expect((await agent.call('list_conversations')).conversations).toMatchObject([
    { sessionId: 's', title: 'turn 0', memoryCount: 45, summarized: false },
  ]);
});

describe('whose memory it is', () => {
  const folderNamed = (name) => {
    const folder = join(tempFolder(), name);
    mkdirSync(folder);
    return folder;
  };
  const repository = (origin?) => {
    const folder = folderNamed('shop');
    git(folder, 'init');
    git(folder, 'commit', '--allow-empty', '-m', 'Start');
    if (origin) git(folder, 'remote', 'add', 'origin', origin);
    return folder;
  };
  const seenFrom = async (folder) => (await connectMemory(host, folder)).responses();

  test('worktrees, subfolders, links and clones share; a namesake does not', async () => {
    const main = repository();
    const [worktree, clone, link] = ['tree', 'clone', 'link'].map((name) => join(tempFolder(), name));
    git(main, 'worktree', 'add', worktree);
    git(main, 'clone', main, clone);
    mkdirSync(join(worktree, 'src'));
    symlinkSync(main, link);
    await (await connectMemory(host, join(worktree, 'src'))).remember('ours');
    for (const folder of [main, worktree, clone, link]) expect(await seenFrom(folder)).toEqual(['ours']);
    for (const folder of [repository(), folderNamed('shop')]) expect(await seenFrom(folder)).toEqual([]);

    git(main, 'remote', 'add', 'origin', 'https://example.com/acme/published.git');
    expect(await seenFrom(main)).toEqual(['ours']);
  });

  test('every spelling of an origin is one repository, and a person can name another', async () => {
    const first = await connectMemory(host, repository('https://me:hunter2@example.com/Acme/shop.git'));
    await first.remember('by origin');
    expect((await first.call('healthcheck')).repository).toBe('example.com/acme/shop');
    for (const origin of ['git@example.com:acme/shop.git', 'ssh://git@example.com:22/acme/shop/']) {
      expect(await seenFrom(repository(origin))).toEqual(['by origin']);
    }
    const fork = repository('git@example.com:other/shop.git');
    expect(await seenFrom(fork)).toEqual([]);
    git(fork, 'config', 'sightline.memory', 'example.com/acme/shop');
    expect(await seenFrom(fork)).toEqual(['by origin']);
  });
});

describe('search without a model', () => {
  test('says so, and finds an answer by the words of its question', async () => {
    const agent = await connectMemory(host);
    await agent.remember('Which port does staging use?');
    await agent.remember('It is 8443.');
    await agent.remember('Lunch is at noon.', 'other');
    const reply = await agent.call('query_raw_memories', { query: 'staging port' });
    expect(reply).toMatchObject({
      count: 2,
      mode: 'keyword',
      note: expect.stringContaining('Keyword search only'),
    });
    expect(reply.results.map(({ response }) => response)).toEqual([
      'Which port does staging use?',
      'It is 8443.',
    ]);
    for (const { distance, relevanceScore } of reply.results)
      expect(relevanceScore).toBeCloseTo(1 / (1 + distance), 5);
    expect(await agent.search('staging port', { sessionId: 'other' })).toEqual([]);
  });

  test('quotes, SQL, CJK text and emoji are plain text in queries and ids', async () => {
    const agent = await connectMemory(host);
    const texts = [
      "x' OR '1'='1",
      '"; DROP TABLE memories; --',
      '数据库连接池',
      '🚀',
      'back\\slash\\',
      '`tick` AND (a',
    ];
    for (const text of texts) await agent.remember(text, text);
    for (const text of texts) {
      expect(await agent.responses(text)).toEqual([text]);
      expect(await agent.search(text, { sessionId: text })).toEqual([text]);
      expect((await agent.fail('delete_memory', { id: text })).code).toBe('NOT_FOUND');
    }
    expect(await agent.search('连接')).toEqual(['数据库连接池']);
    expect(await agent.search('?!')).toEqual([]);
  });

  test('long hits are cut around the match, and all of them show', async () => {
    const agent = await connectMemory(host);
    for (let n = 0; n < 5; n++)
      await agent.remember(`${'filler words '.repeat(900)}the quokka ${n}`, `s${n}`);
    const reply = await agent.call('query_raw_memories', { query: 'quokka' });
    expect(reply.results.map(({ response }) => response.includes('quokka'))).toEqual(Array(5).fill(true));
    expect(reply.note).toContain('maxTokens');
    expect(estimateTokens(JSON.stringify(reply))).toBeLessThanOrEqual(2000);
  });
});

test('a text or an id that starts with a BOM keeps it', async () => {
  const agent = await connectMemory(host);
  await agent.remember('\uFEFFname,price', '\uFEFFs');
  expect(await agent.responses('\uFEFFs')).toEqual(['\uFEFFname,price']);
});

test('an empty or oversized memory is refused', async () => {
  const agent = await connectMemory(host);
  const failure = (response) => agent.fail('add_memory', { prompt: '', thought: ' ', response });
  expect((await failure('')).error).toContain('all empty');
  expect((await failure('x'.repeat(500_000))).code).toBe('TOO_LARGE');
});

test('a secret never reaches the disk', async () => {
  const agent = await connectMemory(host);
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  await agent.remember(`Deployed with ${token}.`);
  expect(await agent.responses()).toEqual([expect.stringMatching(/^Deployed with \[masked:\w+\]\.$/)]);
  expect(filesHolding(host.home, token.slice(4))).toEqual([]);
});

test('a repair scans by cursor and updates in one write, or not at all', async () => {
  const agent = await connectMemory(host);
  const inSeconds = Array.from({ length: 25 }, (_, n) =>
    neoMemory(`m${n}`, `r${n}`, { timestamp: 1_700_000_000 - n, old: 1 }),
  );
  await agent.call('manage_database_backup', agent.backupOf(inSeconds));
  let cursor;
  let updated = 0;
  do {
    const page = await agent.call('scan_memories', { cursor, limit: 10 });
    const updates = page.records.map(({ id, metadata }) => ({
      id,
      metadata: { timestamp: metadata.timestamp * 1000, old: null },
    }));
    updated += (await agent.call('update_memories', { updates })).updated;
    cursor = page.nextCursor;
  } while (cursor);
  expect(updated).toBe(25);
  expect((await agent.responses())[0]).toBe('r24');

  const good = { id: 'm0', metadata: { response: 'narwhal' } };
  const failure = (bad) => agent.fail('update_memories', { updates: [good, bad] });
  expect((await failure({ id: 'm1', metadata: { timestamp: 'soon' } })).error).toMatch(
    /^updates\[1\].*"soon"/,
  );
  expect((await failure({ id: 'nobody' })).code).toBe('NOT_FOUND');
  expect((await agent.call('scan_memories', { limit: 1 })).records).toEqual([
    { id: 'm0', metadata: neoMemory('m0', 'r0').metadata },
  ]);
  expect(await agent.call('update_memories', { updates: [good, { id: 'm1' }] })).toEqual({
    updated: 1,
    unchanged: 1,
  });
  expect((await agent.search('narwhal'))[0]).toBe('narwhal');
});

test('a stopped database refuses, says why, and starts again with its data', async () => {
  const agent = await connectMemory(host);
  await agent.remember('kept');
  await agent.call('manage_database', { action: 'stop' });
  expect((await agent.fail('query_raw_memories', { query: 'kept' })).hint).toContain('manage_database');
  expect(await agent.call('healthcheck')).toMatchObject({
    status: 'unhealthy',
    database: { running: false },
  });
  await agent.call('manage_database', { action: 'start' });
  expect(await agent.search('kept')).toEqual(['kept']);
});
