import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../testing/host.ts';
import { Database } from './database.ts';
import { eq } from './sql.ts';

test('many vectors get an index that finds the nearest, also under a narrow filter', async () => {
  const folder = tempFolder();
  const database = await Database.connect(folder);
  const table = await database.open({
    name: 'many',
    version: 1,
    columns: { id: 'text', kind: 'text', vector: { width: 8 } },
  });
  const vectorOf = (n) => Float32Array.from({ length: 8 }, (_, axis) => Math.sin(n * Math.sqrt(axis + 2)));
  const rowOf = (n) => ({ id: `r${n}`, kind: n % 4000 === 0 ? 'rare' : 'common', vector: vectorOf(n) });
  await table.append(Array.from({ length: 16_000 }, (_, n) => rowOf(n + 1)));
  await table.optimize();
  expect(readdirSync(join(folder, 'many.lance', '_indices'))).not.toEqual([]);

  await table.append([rowOf(20_001)]);
  for (const n of [1, 7777, 20_001]) {
    expect(await table.nearest(vectorOf(n), { limit: 1 })).toEqual([
      { id: `r${n}`, score: expect.closeTo(1) },
    ]);
  }
  expect(await table.nearest(vectorOf(1), { limit: 10, where: eq('kind', 'rare') })).toHaveLength(4);

  await table.delete(eq('id', 'r7777'));
  await table.scrub();
  expect((await table.nearest(vectorOf(7777), { limit: 1 }))[0].id).not.toBe('r7777');
  expect((await table.nearest(vectorOf(1), { limit: 1 }))[0].id).toBe('r1');
  await table.close();
  database.close();
});
