import { readdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Index, MatchQuery, type Table } from '@lancedb/lancedb';
import pLimit from 'p-limit';
import { messageOf } from '../../base/errors.ts';
import { fromArrow, toArrow } from './arrow.ts';
import { recordChecksums } from './checksums.ts';
import { lossesOf } from './damaged-files.ts';
import type { Column, Scored, Selection, TableSpec } from './spec.ts';
import type { Filter } from './sql.ts';
import { isRace, isRemote, storeError } from './store-errors.ts';
import { syncTable } from './table-files.ts';
import { Upkeep } from './upkeep.ts';

const FULL_TEXT = { removeStopWords: false, maxTokenLength: 128 };
const ATTEMPTS = 4;
/** On shared storage, another host may still be reading or building on a recent version. */
const SHARED_HISTORY_MS = 60_000;
/** Below this, comparing every vector is about as quick as an index, and exact. */
const MIN_ROWS_FOR_VECTOR_INDEX = 16_000;
/**
 * The first round compacts and indexes, the second merges the newly indexed files, and the third
 * finds nothing to do.
 */
const OPTIMIZE_ROUNDS = 3;
const PROBED_PARTITIONS = 24;

export async function labelsOf(table: Table): Promise<Record<string, string>> {
  const { fields } = await table.schema();
  return Object.fromEntries(fields.find(({ name }) => name === 'id')?.metadata ?? []);
}

export async function setLabels(table: Table, metadata: Record<string, string>): Promise<void> {
  await table.updateFieldMetadata([{ path: 'id', metadata }]);
}

/** One LanceDB table, whose writes go one at a time and whose failures are ToolErrors. */
export class StoredTable<Row> {
  readonly #table: Table;
  readonly #spec: TableSpec;
  readonly #place: string;
  readonly #queue = pLimit(1);
  readonly #upkeep = new Upkeep(() => this.#enqueue(() => this.#compact()));

  #writeFailure?: string;

  private constructor(table: Table, spec: TableSpec, place: string) {
    this.#table = table;
    this.#spec = spec;
    this.#place = place;
  }

  static async prepare<Row>(table: Table, spec: TableSpec, place: string): Promise<StoredTable<Row>> {
    const stored = new StoredTable<Row>(table, spec, place);
    await stored.#enqueue(() => stored.#finishSetUp());
    return stored;
  }

  /** Lists the current compaction and write failures, and the data that repairs have lost. */
  get problems(): string[] {
    const { failure } = this.#upkeep;
    const losses = isRemote(this.#place) ? [] : lossesOf(this.#place);
    return [...losses, failure && `Compaction failed. ${failure}`, this.#writeFailure].filter(
      (problem) => problem !== undefined,
    );
  }

  /** The table's version, which rises with every commit from any host. */
  version(): Promise<number> {
    return this.#retrying(() => this.#table.version());
  }

  count(where?: Filter): Promise<number> {
    return this.#retrying(() => this.#table.countRows(where));
  }

  select<Name extends Column<Row>>(selection: Selection<Name> = {}): Promise<Pick<Row, Name>[]> {
    return this.#retrying(async () => fromArrow(await this.#query(selection).toArrow()));
  }

  matchText<Name extends Column<Row>>(
    terms: string,
    { column, where, columns, limit }: Selection<Name> & { column: string; limit: number },
  ): Promise<(Pick<Row, Name> & { score: number })[]> {
    return this.#retrying(async () => {
      // While its index covers no row, LanceDB applies the limit before it sorts.
      const isSorted = ((await this.#table.indexStats(`${column}_idx`))?.numIndexedRows ?? 0) > 0;
      const query = this.#query({
        where,
        columns: [...(columns ?? Object.keys(this.#spec.columns)), '_score'],
        limit: isSorted ? limit : Math.max(1, await this.#table.countRows()),
      });
      const found = await query.fullTextSearch(new MatchQuery(terms, column)).toArrow();
      return fromArrow<Pick<Row, Name> & { _score: number }>(found)
        .sort((a, b) => b._score - a._score)
        .slice(0, limit)
        .map(({ _score: score, ...row }) => ({ ...(row as Pick<Row, Name>), score }));
    });
  }

  nearest(vector: Float32Array, { where, limit }: { where?: Filter; limit: number }): Promise<Scored[]> {
    return this.#retrying(async () => {
      const found = await this.#query({ where, limit, columns: ['id', '_distance'] })
        .nearestTo(vector)
        .distanceType('cosine')
        // Zero means no maximum. A narrow filter may leave too few rows in the nearest partitions.
        .maximumNprobes(0)
        .minimumNprobes(PROBED_PARTITIONS)
        .toArrow();
      const rows = fromArrow<{ id: string; _distance: number }>(found);
      return rows.map(({ id, _distance }) => ({ id, score: 1 - _distance }));
    });
  }

  /** Adds rows without checking that their ids are new, and returns the new version. */
  append(rows: readonly object[]): Promise<number> {
    return this.#commit(() => this.#table.add(toArrow(this.#spec.columns, rows)));
  }

  /** Upserts rows. The same commit deletes the other rows that match `replacing`. */
  upsert(rows: readonly object[], replacing?: Filter): Promise<number> {
    return this.#commit(() => {
      const merge = this.#table.mergeInsert('id').whenMatchedUpdateAll().whenNotMatchedInsertAll();
      const whole = replacing ? merge.whenNotMatchedBySourceDelete({ where: replacing }) : merge;
      return whole.execute(toArrow(this.#spec.columns, rows));
    });
  }

  delete(where: Filter): Promise<number> {
    return this.#commit(() => this.#table.delete(where));
  }

  holdUpkeep(held: boolean): void {
    this.#upkeep.held = held;
  }

  optimize(): Promise<void> {
    return this.#upkeep.run();
  }

  /**
   * Removes deleted rows from the disk. Compaction alone leaves some in their data files and their
   * words in the index, so the live rows are rewritten. An update is used because overwriting the
   * table would lose rows that another host adds meanwhile.
   */
  scrub(): Promise<void> {
    return this.#enqueue(async () => {
      await this.#table.update({ valuesSql: { id: 'id' } });
      for (const column of this.#spec.fullText ?? []) await this.#indexText(column);
      // A killed write leaves files that no version refers to. On shared storage they are kept,
      // because they may belong to another host's unfinished write.
      if (isRemote(this.#place)) await this.#table.optimize({ cleanupOlderThan: justAfterNow() });
      else await this.#compactLocally({ deleteUnverified: true });
    });
  }

  async close(): Promise<void> {
    this.#upkeep.stop();
    await this.#queue(() => this.#table.close());
  }

  /**
   * Runs whenever the table is opened, because a crash may have come between creating it and
   * indexing it.
   */
  async #finishSetUp(): Promise<void> {
    const indexed = (await this.#table.listIndices()).flatMap(({ columns }) => columns);
    const missing = (this.#spec.fullText ?? []).filter((column) => !indexed.includes(column));
    for (const column of missing) await this.#indexText(column);
    // If the power fails after the first write, recovery needs an intact version to roll back to.
    if (missing.length > 0 && !isRemote(this.#place)) await syncTable(this.#place);
    // A host that runs only briefly never compacts, so leftover fragments schedule a compaction
    // here.
    if ((await this.#table.stats()).fragmentStats.numSmallFragments > 2) this.#upkeep.noteCommit();
  }

  #indexText(column: string): Promise<void> {
    return this.#table.createIndex(column, { config: Index.fts(FULL_TEXT), replace: true });
  }

  async #compact(): Promise<void> {
    if ('vector' in this.#spec.columns) await this.#indexVectors();
    if (!isRemote(this.#place)) return this.#compactLocally({ deleteUnverified: false });
    await this.#table.optimize({ cleanupOlderThan: new Date(Date.now() - SHARED_HISTORY_MS) });
  }

  /**
   * Prunes old versions only after the compacted files are synced, or a power cut could lose every
   * row.
   */
  async #compactLocally({ deleteUnverified }: { deleteUnverified: boolean }): Promise<void> {
    for (let round = 0; round < OPTIMIZE_ROUNDS; round++) {
      const before = await this.#table.version();
      await this.#table.optimize({ cleanupOlderThan: new Date(0) });
      if ((await this.#table.version()) === before) break;
    }
    await syncTable(this.#place);
    await this.#table.optimize({ cleanupOlderThan: justAfterNow(), deleteUnverified });
    // Pruning leaves one manifest. This commit adds a second for the same files, so that either can
    // be damaged without loss.
    await setLabels(this.#table, { compactedAt: new Date().toISOString() });
    await removeEmptyFolders(join(this.#place, '_indices'));
  }

  /** Trains the partitions again each time the table has doubled. */
  async #indexVectors(): Promise<void> {
    const rows = await this.#table.countRows();
    const trainedOn = Number((await labelsOf(this.#table)).trainedOn ?? 0);
    if (rows < Math.max(MIN_ROWS_FOR_VECTOR_INDEX, trainedOn * 2)) return;
    const numPartitions = Math.round(Math.sqrt(rows));
    const config = Index.ivfFlat({
      distanceType: 'cosine',
      numPartitions,
      sampleRate: 64,
      maxIterations: 20,
    });
    await this.#table.createIndex('vector', { config, replace: true });
    await setLabels(this.#table, { trainedOn: String(rows) });
  }

  #query({ where, columns, limit, offset }: Selection<string>) {
    const query = this.#table.query().select([...(columns ?? Object.keys(this.#spec.columns))]);
    if (where) query.where(where);
    if (limit !== undefined) query.limit(limit);
    if (offset) query.offset(offset);
    return query;
  }

  async #commit(write: () => Promise<{ version: number }>): Promise<number> {
    const { version } = await this.#enqueue(write).catch((error: unknown) => {
      this.#writeFailure = `A write failed. ${messageOf(error)}`;
      throw error;
    });
    this.#writeFailure = undefined;
    this.#upkeep.noteCommit();
    return version;
  }

  #enqueue<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.#queue(() => this.#retrying(work).finally(() => this.#recordChecksums()));
  }

  /** S3 checks its own objects, and a damaged vector only worsens a ranking, so neither gets checksums. */
  async #recordChecksums(): Promise<void> {
    if (isRemote(this.#place) || 'vector' in this.#spec.columns) return;
    // The write itself has succeeded, and the next write records whatever is missed here.
    await recordChecksums(this.#place).catch(() => undefined);
  }

  async #retrying<Value>(work: () => Promise<Value>): Promise<Value> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        if (attempt === ATTEMPTS || !isRace(error)) throw storeError(error, this.#place);
      }
    }
  }
}

/** The cut-off is 1 ms ahead, so that a version made in this millisecond is also pruned. */
function justAfterNow(): Date {
  return new Date(Date.now() + 1);
}

/**
 * Pruning leaves the folders of old indexes behind. `rmdir` fails on those that still hold files,
 * as intended.
 */
async function removeEmptyFolders(parent: string): Promise<void> {
  const names = await readdir(parent).catch(() => []);
  await Promise.allSettled(names.map((name) => rmdir(join(parent, name))));
}
