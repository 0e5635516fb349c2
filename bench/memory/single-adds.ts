import { statSync } from 'node:fs';
import { join } from 'node:path';
import { connect as connectLance } from '@lancedb/lancedb';
import { filesIn } from '../../services/testing/disk.ts';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { ratioRow, type Row } from '../support/row.ts';
import { median, timed } from '../support/statistics.ts';
import { type MemoryCall, untilEmbedded, withHost } from './host.ts';
import { noteNumber } from './notes.ts';

const ADDS = 5000;
const WINDOW = 100;

export function singleAddRows(): Promise<Row[]> {
  return withHost({ ...WITH_MODEL, allow: ['destroy'] }, async ({ home, connect }) => {
    // In another project, so that loading the model and the libraries does not flatter the first hundred.
    await measure(await connect(), 0);
    const call = await connect();
    const first = await measure(call, 0);
    for (let n = WINDOW; n < ADDS; n++) await call('add_memory', noteNumber(n));
    await untilEmbedded(call);
    const last = await measure(call, ADDS);

    await call('manage_database', { action: 'stop' });
    const store = join(home, 'store');
    const asLeft = megabytesIn(store);
    await compact(store);
    return [
      ratioRow(`add_memory after ${ADDS} single adds, p50`, last.add, first.add, 'ms', 2),
      ratioRow(`Query after ${ADDS} single adds, p50`, last.query, first.query, 'ms', 2),
      ratioRow('Disk, against the same store compacted', asLeft, megabytesIn(store), 'MB', 3),
    ];
  });
}

/** A hundred adds, and then a hundred queries for them. */
async function measure(call: MemoryCall, from: number): Promise<{ add: number; query: number }> {
  const notes = Array.from({ length: WINDOW }, (_, n) => noteNumber(from + n));
  const [adds, queries]: [number[], number[]] = [[], []];
  for (const note of notes) adds.push(await timed(() => call('add_memory', note)));
  await untilEmbedded(call);
  for (const { prompt } of notes)
    queries.push(await timed(() => call('query_raw_memories', { query: prompt })));
  return { add: median(adds), query: median(queries) };
}

async function compact(store: string): Promise<void> {
  const database = await connectLance(store);
  for (const name of await database.tableNames()) {
    const table = await database.openTable(name);
    // The first pass indexes the newest fragments, which lets the second merge them with the rest.
    for (let pass = 0; pass < 2; pass++)
      await table.optimize({ cleanupOlderThan: new Date(), deleteUnverified: true });
  }
  database.close();
}

function megabytesIn(folder: string): number {
  return filesIn(folder).reduce((bytes, file) => bytes + statSync(file).size, 0) / 1e6;
}
