import { existsSync } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { connect, MatchQuery, type Table } from '@lancedb/lancedb';
import { messageOf } from '../../base/errors.ts';
import { plural } from '../../base/text/text.ts';
import { alteredDataFiles, CHECKSUM_FOLDER } from './checksums.ts';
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

/**
 * These errors come from the machine or from a version mismatch, and do not mean that files are
 * damaged.
 */
const NOT_DAMAGE = /permission denied|too many open files|cannot allocate|out of memory|please upgrade/i;

interface Readable {
  rows: number;
  hasWholeIndexes: boolean;
}

/**
 * Rolls a local table that a power cut has damaged back to its newest intact version, and returns
 * whether anything changed. A table with no intact version is left alone, unless it holds only
 * vectors. `isDerived` means that the table's owner rebuilds lost rows, so no loss is reported.
 */
export async function recoverTable(table: string, isDerived: boolean): Promise<boolean> {
  const manifests = await manifestsOf(table);
  const [newest] = manifests;
  const holdsVectors = basename(table).includes(VECTOR_INFIX);
  if (!newest) return holdsVectors && existsSync(table) && setAsideWhole(table);
  const hinted = await hintedVersion(table);
  // LanceDB counts up from the hinted version and stops at the first gap, so a stale hint can hide
  // versions.
  if (hinted !== newest.version) await rm(hintPathOf(table), { force: true });

  const damaged = new DamagedFiles(table);
  const altered = await alteredDataFiles(table);
  const whole = await goBackToWhole(table, manifests, { damaged, altered });
  if (!whole && altered.length > 0) {
    // LanceDB might open such a table, and then return wrong text.
    throw new Error(
      `the bytes of data/${altered[0]} have changed since they were written, and no version of the table ` +
        `is whole without it. To read what is left, which may hold wrong text, delete the table's ${CHECKSUM_FOLDER} folder`,
    );
  }
  if (!whole) return holdsVectors && setAsideWhole(table);

  const lostWrites = Math.max(newest.version, hinted ?? 0) - whole.version;
  if (lostWrites > 0) {
    if (!isDerived) await damaged.noteLoss(await describeLoss(table, whole, lostWrites));
    for (const file of await unusedDataFiles(table)) await damaged.take(file);
  }
  // Pruning reads every manifest, so one truncated manifest would make it fail every time.
  for (const older of manifests.filter(({ version }) => version < whole.version))
    if (await isTorn(older)) await damaged.take(older.path);
  if (!whole.hasWholeIndexes) await dropIndexes(table, damaged);
  return lostWrites > 0 || !whole.hasWholeIndexes;
}

async function setAsideWhole(table: string): Promise<true> {
  await new DamagedFiles(table).take(table);
  return true;
}

/**
 * Moves manifests aside, newest first, until the table can be read. Restores them if it never can.
 */
async function goBackToWhole(
  table: string,
  manifests: ManifestFile[],
  { damaged, altered }: { damaged: DamagedFiles; altered: string[] },
): Promise<(ManifestFile & Readable) | undefined> {
  try {
    for (const [index, manifest] of manifests.entries()) {
      const readable = (await refersToAny(manifest, altered)) ? undefined : await tryToRead(table);
      // If only the empty first version is readable, the damage is more than an interrupted write.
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

/** A manifest contains the names of its data files as plain text. */
async function refersToAny({ path }: ManifestFile, dataFiles: string[]): Promise<boolean> {
  if (dataFiles.length === 0) return false;
  const manifest = await readFile(path);
  return dataFiles.some((name) => manifest.includes(name));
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

/**
 * Drops damaged indexes without a rollback, because the table's upkeep rebuilds them from the rows.
 */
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

/** Opens a new connection each time, so that cached data cannot hide a damaged file. */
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
