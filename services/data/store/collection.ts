import type { Embedder } from '../models/embedder.ts';
import type { Database } from './database.ts';
import type { CollectionSpec, Column, Keyed, Selection } from './spec.ts';
import type { Filter } from './sql.ts';
import type { StoredTable } from './stored-table.ts';
import { type MeaningMatch, VectorIndex } from './vector-index.ts';
import { digestOf, type Digested, dropVectorTables } from './vector-table.ts';

const NO_MODEL = 'Keyword search only: no embedding model is set.';

/** Rows that can be searched by keywords at once, and by meaning when the embedder has caught up. */
export class Collection<Row extends Keyed> {
  readonly #spec: CollectionSpec<Row>;
  readonly #table: StoredTable<Row & Digested>;
  readonly #database: Database;
  readonly #vectors?: VectorIndex<Row>;
  readonly #columns: Column<Row>[];

  private constructor(
    spec: CollectionSpec<Row>,
    table: StoredTable<Row & Digested>,
    database: Database,
    vectors?: VectorIndex<Row>,
  ) {
    this.#spec = spec;
    this.#table = table;
    this.#database = database;
    this.#vectors = vectors;
    this.#columns = Object.keys(spec.columns) as Column<Row>[];
  }

  static async open<Row extends Keyed>(spec: CollectionSpec<Row>, database: Database, embedder?: Embedder) {
    const table = await database.open<Row & Digested>({
      ...spec,
      columns: { ...spec.columns, digest: 'text' },
      isDerived: spec.owner === 'knowledge-base',
    });
    const { embed } = spec;
    const vectors = embed && embedder && new VectorIndex({ ...spec, embed }, table, database, embedder);
    await vectors?.reconcile();
    return new Collection(spec, table, database, vectors);
  }

  get pendingEmbeddings(): number {
    return this.#vectors?.pending ?? 0;
  }

  /** How many rows the embedding model has refused. They can be found by keywords only. */
  get refusedEmbeddings(): number {
    return this.#vectors?.refused ?? 0;
  }

  get problems(): string[] {
    return [...this.#table.problems, ...(this.#vectors?.problems ?? [])];
  }

  /** The table's version, which rises with every commit from any host. */
  version(): Promise<number> {
    return this.#table.version();
  }

  count(where?: Filter): Promise<number> {
    return this.#table.count(where);
  }

  select<Name extends Column<Row> = Column<Row>>(
    selection: Selection<Name> = {},
  ): Promise<Pick<Row, Name>[]> {
    return this.#table.select({ ...selection, columns: selection.columns ?? (this.#columns as Name[]) });
  }

  /** Runs a full-text search, and returns the rows with the best BM25 score first. */
  matchText<Name extends Column<Row> = Column<Row>>(
    terms: string,
    options: Selection<Name> & { column: Column<Row>; limit: number },
  ): Promise<(Pick<Row, Name> & { score: number })[]> {
    return this.#table.matchText(terms, {
      ...options,
      columns: options.columns ?? (this.#columns as Name[]),
    });
  }

  /** Runs a vector search. If that is not possible, it returns no hits and a note that says why. */
  async matchMeaning(query: string, options: { where?: Filter; limit: number }): Promise<MeaningMatch> {
    return (await this.#vectors?.search(query, options)) ?? { hits: [], mode: 'keyword', note: NO_MODEL };
  }

  /** Rows that have not been embedded yet are left out. */
  async vectorsOf(ids: string[]): Promise<Map<string, Iterable<number>>> {
    return (await this.#vectors?.vectorsOf(ids)) ?? new Map();
  }

  /** Adds rows without checking for duplicates, so their ids must be new. */
  async append(rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    await this.#table.append(this.#withDigests(rows));
    this.#vectors?.markStale(rows.map(({ id }) => id));
  }

  async upsert(rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    await this.#table.upsert(this.#withDigests(rows));
    this.#vectors?.markStale(rows.map(({ id }) => id));
  }

  /**
   * Upserts `rows` and deletes the other rows that match `where`, in one commit. Returns the
   * deleted ids.
   */
  async replace(where: Filter, rows: readonly Row[]): Promise<string[]> {
    const before = await this.#idsOf(where);
    await (rows.length > 0 ? this.#table.upsert(this.#withDigests(rows), where) : this.#table.delete(where));
    const kept = new Set(rows.map(({ id }) => id));
    this.#vectors?.markStale([...before, ...kept]);
    return before.filter((id) => !kept.has(id));
  }

  async delete(where: Filter): Promise<void> {
    await this.replace(where, []);
  }

  /** Deletes rows and removes their data from the table's files. Returns the deleted ids. */
  async erase(where: Filter): Promise<string[]> {
    const ids = await this.replace(where, []);
    await this.scrub(ids);
    return ids;
  }

  /** Removes deleted and replaced rows from the disk, along with the vectors of `ids`. */
  async scrub(ids: string[] = []): Promise<void> {
    await this.#table.scrub();
    await this.#vectors?.scrub(ids);
    // The tables of earlier embedding models also hold vectors of the old text.
    if (ids.length > 0) await dropVectorTables(this.#database, this.#spec.name, this.#vectors?.tableName);
  }

  /** Puts off compaction and embedding until `load` has written all its rows, then indexes them. */
  async inBulk(load: () => Promise<void>): Promise<void> {
    this.#table.holdUpkeep(true);
    this.#vectors?.hold(true);
    try {
      const before = await this.version();
      await load();
      if ((await this.version()) === before) return;
      // The rows are saved and searchable even if this fails, and `problems` reports the failure.
      await this.#table.optimize().catch(() => undefined);
    } finally {
      this.#table.holdUpkeep(false);
      this.#vectors?.hold(false);
    }
  }

  /** Compacts and indexes now, without waiting for the scheduled upkeep. */
  async optimize(): Promise<void> {
    await this.#table.optimize();
    await this.#vectors?.optimize();
  }

  /** Resolves when no embedding is pending, and rejects if embedding fails. */
  async embedded(signal?: AbortSignal): Promise<void> {
    await this.#vectors?.finished(signal);
  }

  /** Embeds the rows that another host saved without vectors of this host's model. */
  async catchUp(): Promise<void> {
    await this.#vectors?.reconcile();
  }

  async embedAgain(): Promise<void> {
    await this.#vectors?.startOver();
  }

  async close(): Promise<void> {
    await this.#vectors?.close();
    await this.#table.close();
  }

  async #idsOf(where: Filter): Promise<string[]> {
    return (await this.#table.select({ where, columns: ['id'] })).map(({ id }) => id);
  }

  /**
   * Adds to each row a digest of what its vector depends on. If two rows share an id, the later one
   * wins.
   */
  #withDigests(rows: readonly Row[]): (Row & Digested)[] {
    const { embed } = this.#spec;
    return [...new Map(rows.map((row) => [row.id, row])).values()].map((row) => {
      if (embed?.digest) return { ...row, digest: embed.digest(row) };
      const embedded = embed && [embed.text(row), ...(embed.filters ?? []).map((column) => row[column])];
      return { ...row, digest: embedded ? digestOf(embedded.join('\0')) : '' };
    });
  }
}
