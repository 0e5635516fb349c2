import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { connect, MatchQuery, type Table } from '@lancedb/lancedb';
import { messageOf } from '../../base/errors.ts';
import { plural } from '../../base/text/text.ts';
import { DamagedFiles } from './damaged-files.ts';
import { labelsOf, setLabels } from './stored-table.ts';
import {
  hintedVersion,
  hintPathOf,
  isTorn,
  type ManifestFile,
  manifestsOf,
  unusedDataFiles,
} from './table-files.ts';
import { VECTOR_INFIX } from './vector-table.ts';

/** These failures come from the machine or from a newer LanceDB, and say nothing about the files. */
const NOT_DAMAGE = /permission denied|too many open files|cannot allocate|out of memory|please upgrade/i;

interface Readable {
  rows: number;
  hasWholeIndexes: boolean;
}

/**
 * Brings a local table that a power cut has torn back to its newest whole version, and says whether it
 * changed anything. A table without a whole version is left as it is, unless it holds only vectors.
 * `isDerived` says that the table's owner makes lost rows again, so that there is no loss to report.
 */
export async function recoverTable(table: string, isDerived: boolean): Promise<boolean> {
  const manifests = await manifestsOf(table);
  const [newest] = manifests;
  const holdsVectors = basename(table).includes(VECTOR_INFIX);
  if (!newest) return holdsVectors && existsSync(table) && setAsideWhole(table);
  const hinted = await hintedVersion(table);
  // LanceDB takes the first gap after the hinted version for the end of the history.
  if (hinted !== newest.version) await rm(hintPathOf(table), { force: true });

  const damaged = new DamagedFiles(table);
  const whole = await goBackToWhole(table, manifests, damaged);
  if (!whole) return holdsVectors && setAsideWhole(table);

  const lostWrites = Math.max(newest.version, hinted ?? 0) - whole.version;
  if (lostWrites > 0) {
    if (!isDerived) await damaged.noteLoss(await describeLoss(table, whole, lostWrites));
    for (const file of await unusedDataFiles(table)) await damaged.take(file);
  }
  // Pruning reads every manifest, and would fail for good on a torn one.
  for (const older of manifests.filter(({ version }) => version < whole.version))
    if (await isTorn(older)) await damaged.take(older.path);
  if (!whole.hasWholeIndexes) await dropIndexes(table, damaged);
  return lostWrites > 0 || !whole.hasWholeIndexes;
}

async function setAsideWhole(table: string): Promise<true> {
  await new DamagedFiles(table).take(table);
  return true;
}

/** Sets manifests aside, newest first, until the table can be read. Puts them back if it never can. */
async function goBackToWhole(
  table: string,
  manifests: ManifestFile[],
  damaged: DamagedFiles,
): Promise<(ManifestFile & Readable) | undefined> {
  try {
    for (const [index, manifest] of manifests.entries()) {
      const readable = await tryToRead(table);
      // Damage that reaches back to the empty table is more than a cut-off write, and no row can be saved.
      if (index > 0 && readable?.rows === 0 && !readable.hasWholeIndexes) break;
      if (readable) return { ...manifest, ...readable };
      await damaged.take(manifest.path);
      if (existsSync(hintPathOf(table))) await damaged.take(hintPathOf(table));
    }
  } catch (error) {
    await damaged.putBack();
    throw error;
  }
  await damaged.putBack();
  return undefined;
}

function tryToRead(table: string): Promise<Readable | undefined> {
  return unlessDamaged(
    withTable(table, async (opened) => ({
      // Reading one column opens every data file.
      rows: (await opened.query().select(['id']).toArrow()).numRows,
      hasWholeIndexes: (await unlessDamaged(searchEachIndex(opened))) ?? false,
    })),
  );
}

async function searchEachIndex(table: Table): Promise<true> {
  for (const column of (await table.listIndices()).flatMap(({ columns }) => columns)) {
    const query = table.query().limit(1);
    if (column === 'vector') {
      const vector = new Float32Array(Number((await labelsOf(table)).width)).fill(1);
      await query.nearestTo(vector).distanceType('cosine').toArrow();
    } else await query.fullTextSearch(new MatchQuery('sightline', column)).toArrow();
  }
  return true;
}

/** An index follows from the rows, so no version has to go for it. The table's upkeep makes it again. */
async function dropIndexes(table: string, damaged: DamagedFiles): Promise<void> {
  await withTable(table, async (opened) => {
    for (const { name } of await opened.listIndices()) await opened.dropIndex(name);
    if ((await labelsOf(opened)).trainedOn) await setLabels(opened, { trainedOn: '0' });
  });
  const indexes = join(table, '_indices');
  if (existsSync(indexes)) await damaged.take(indexes);
}

async function describeLoss(table: string, whole: ManifestFile & Readable, writes: number): Promise<string> {
  const { mtime } = await stat(whole.path);
  return (
    `The table ${basename(table, '.lance')} was damaged, as by a power cut, and was opened as it was at ` +
    `${mtime.toISOString()}, with ${plural(whole.rows, 'record')}. ` +
    `What was saved or changed after that is lost: up to ${plural(writes, 'write')}.`
  );
}

/** Each use has its own connection, whose caches cannot stand in for a damaged file. */
async function withTable<Value>(table: string, use: (opened: Table) => Promise<Value>): Promise<Value> {
  const connection = await connect(dirname(table));
  try {
    const opened = await connection.openTable(basename(table, '.lance'));
    return await use(opened).finally(() => opened.close());
  } finally {
    connection.close();
  }
}

function unlessDamaged<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  return reading.catch((error: unknown) => {
    if (NOT_DAMAGE.test(messageOf(error))) throw error;
    return undefined;
  });
}
