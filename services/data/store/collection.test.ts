import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { filesHolding, filesIn } from '../../testing/disk.ts';
import { WITH_MODEL } from '../../testing/models.ts';
import { and, eq, EVERY_ROW, oneOf } from './sql.ts';
import { queryTerms, searchTerms } from './terms.ts';

let host;
beforeAll(async () => {
  host = await startAttendedHost(WITH_MODEL);
});
afterAll(() => host.close());

const specOf = (name, extra = {}) => ({
  name,
  owner: 'knowledge-base',
  version: 1,
  columns: { id: 'text', groupId: 'text', text: 'text', terms: 'text' },
  fullText: ['terms'],
  ...extra,
});
const EMBEDDED = { embed: { text: ({ text }) => text, filters: ['groupId'] } };
const row = (id, text, groupId = 'a') => ({ id, groupId, text, terms: searchTerms(text) });
const ids = (rows) => rows.map(({ id }) => id);
const find = async (collection, query, limit = 10) =>
  ids(await collection.matchText(queryTerms(query), { column: 'terms', limit }));
const folderOf = (name) => join(host.home, 'store', `${name}.lance`);
const reopen = async (spec) => {
  await host.storage.stop(spec.owner);
  host.storage.start(spec.owner);
  return host.storage.open(spec);
};

describe('keywords', () => {
  const LONG = 'a'.repeat(57);
  const TEXTS = {
    camel: 'getUserById(x) parseHTMLString',
    small: 'before once off',
    long: LONG,
    japanese: '東京の天気は晴れです',
    emoji: 'shipped 🚀 today',
    accent: 'Café crème',
  };

  test.each([
    ['user', 'camel'],
    ['getUserById', 'camel'],
    ['html', 'camel'],
    ['once', 'small'],
    [LONG, 'long'],
    ['天気', 'japanese'],
    ['🚀', 'emoji'],
    ['cafe', 'accent'],
    ['"shipping today"', 'emoji'],
  ])('%s is found, before and after indexing', async (query, id) => {
    const collection = await host.storage.open(specOf('words'));
    await collection.upsert(Object.entries(TEXTS).map(([key, text]) => row(key, text)));
    expect(await find(collection, query)).toEqual([id]);
    await collection.optimize();
    expect(await find(collection, query)).toEqual([id]);
  });

  test('the best match leads while the index covers no row', async () => {
    const collection = await host.storage.open(specOf('unsorted'));
    await collection.append(Array.from({ length: 30 }, (_, n) => row(`r${n}`, `common word${n}`)));
    expect(await find(collection, 'common word27', 1)).toEqual(['r27']);
  });
});

test('a filter takes any value as plain text, on a camelCase column too', async () => {
  const collection = await host.storage.open(specOf('filters'));
  const values = ["x' OR '1'='1", 'back\\', "\\'", '"quoted"', '名前😀', 'a\nb', '%', ''];
  await collection.append(values.map((value, n) => row(`r${n}`, 'text', value)));
  for (const [n, value] of values.entries()) {
    expect(ids(await collection.select({ where: and(eq('groupId', value), undefined) }))).toEqual([`r${n}`]);
  }
  expect(await collection.count(oneOf('id', []))).toBe(0);
});

test('parallel upserts of one id make one row', async () => {
  const collection = await host.storage.open(specOf('upserts'));
  await Promise.all(
    Array.from({ length: 10 }, (_, n) => collection.upsert([row('x', 'old'), row('x', `v${n}`)])),
  );
  expect(await collection.select({ columns: ['text'] })).toEqual([{ text: 'v9' }]);
});

test('single writes are compacted and pruned, while reads go on', async () => {
  const collection = await host.storage.open(specOf('singles'));
  for (let n = 1; n <= 100; n++) {
    const [, found] = await Promise.all([
      collection.append([row(`r${n}`, 'note')]),
      find(collection, 'note', 200),
    ]);
    expect(found.length).toBeGreaterThanOrEqual(n - 1);
  }
  expect(await collection.count()).toBe(100);
  expect(readdirSync(join(folderOf('singles'), '_indices')).length).toBeLessThan(4);
  for (const part of ['data', '_versions']) {
    expect(readdirSync(join(folderOf('singles'), part)).length).toBeLessThan(15);
  }
});

test('erasing one row of a hundred leaves no trace, and the rest searchable', async () => {
  const collection = await host.storage.open(specOf('erased'));
  await collection.append(
    Array.from({ length: 100 }, (_, n) => row(`r${n}`, n === 5 ? 'Xylo9phone' : `word${n}`)),
  );
  await collection.optimize();
  expect(filesHolding(folderOf('erased'), 'Xylo9phone')).not.toEqual([]);
  expect(await collection.erase(eq('id', 'r5'))).toEqual(['r5']);
  expect(filesHolding(folderOf('erased'), 'Xylo9phone')).toEqual([]);
  expect(await find(collection, 'word6 xylo9phone')).toEqual(['r6']);
});

test('vectors follow the text through edits, filters and deletions', async () => {
  const collection = await host.storage.open(specOf('meaning', EMBEDDED));
  const nearest = async (query, where?) =>
    ids((await collection.matchMeaning(query, { limit: 1, where })).hits);
  await collection.append([row('pet', 'The puppy barked.'), row('money', 'Interest rates rose.', 'b')]);
  expect(collection.pendingEmbeddings).toBe(2);
  await collection.embedded();
  expect(await nearest('a dog')).toEqual(['pet']);
  expect(await nearest('a dog', eq('groupId', 'b'))).toEqual(['money']);

  const [, before] = (await collection.matchMeaning('a dog', { limit: 5 })).hits;
  await collection.replace(EVERY_ROW, [
    row('money', `A hound is a dog that hunts. ${'It howls. '.repeat(500)}`, 'b'),
  ]);
  await collection.embedded();
  const { hits, mode } = await collection.matchMeaning('a dog', { limit: 5 });
  expect({ found: ids(hits), mode }).toEqual({ found: ['money'], mode: 'hybrid' });
  expect(hits[0].score).toBeGreaterThan(before.score);
});

describe('formats', () => {
  test('an older table is migrated, and a newer one is refused', async () => {
    const first = specOf('formats');
    await (await host.storage.open(first)).append([row('x', 'kept')]);
    const second = specOf('formats', {
      version: 2,
      columns: { ...first.columns, rank: 'number' },
      migrations: { 1: (table) => table.addColumns([{ name: 'rank', valueSql: 'CAST(7 AS DOUBLE)' }]) },
    });
    const migrated = await reopen(second);
    await migrated.append([{ ...row('y', 'new'), rank: 1 }]);
    await migrated.erase(eq('id', 'y'));
    expect(await migrated.select({ columns: ['text', 'rank'] })).toEqual([{ text: 'kept', rank: 7 }]);
    await expect(reopen(first)).rejects.toThrow('has format 2, and this Sightline reads format 1');
    expect(await (await reopen(second)).count()).toBe(1);
  });

  test('a table that a crash left half made is finished', async () => {
    mkdirSync(join(folderOf('half'), '_transactions'), { recursive: true });
    expect(await (await host.storage.open(specOf('half'))).count()).toBe(0);
  });

  test('a table without its manifest is reported, and not made again over its data', async () => {
    await (await host.storage.open(specOf('lost'))).append([row('x', 'Precious9')]);
    await host.storage.stop('knowledge-base');
    rmSync(join(folderOf('lost'), '_versions'), { recursive: true });
    await expect(reopen(specOf('lost'))).rejects.toThrow('is damaged');
    expect(host.storage.health('knowledge-base').status).toBe('unhealthy');
    expect(filesHolding(folderOf('lost'), 'Precious9')).toHaveLength(1);
    await host.storage.drop('lost');
    expect(existsSync(folderOf('lost'))).toBe(false);
  });
});

test('a failed compaction shows in the health until one succeeds', async () => {
  const collection = await reopen(specOf('stuck'));
  await collection.append([row('x', 'one')]);
  const [file] = filesIn(join(folderOf('stuck'), 'data'));
  await collection.append([row('y', 'two')]);
  renameSync(file, `${file}.away`);
  await expect(collection.optimize()).rejects.toThrow();
  expect(host.storage.health('knowledge-base')).toMatchObject({
    status: 'degraded',
    problems: [expect.stringContaining('Compaction failed')],
  });
  renameSync(`${file}.away`, file);
  await collection.optimize();
  expect(host.storage.health('knowledge-base').status).toBe('healthy');
});
