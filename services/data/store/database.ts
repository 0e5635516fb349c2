import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Connection, Session, type Table } from '@lancedb/lancedb';
import { ToolError } from '../../base/tool-error.ts';
import type { StorageSettings } from '../../core/settings/storage-settings.ts';
import { schemaOf } from './arrow.ts';
import { recoverTable } from './recovery.ts';
import type { TableSpec } from './spec.ts';
import { isRemote, storeError } from './store-errors.ts';
import { labelsOf, setLabels, StoredTable } from './stored-table.ts';
import { VECTOR_INFIX } from './vector-table.ts';

/**
 * LanceDB never evicts the indexes and versions that compaction has replaced, so its caches always
 * fill to their limits, which default to 6 GB and 1 GB. Small limits cost little, except for the
 * vector index of a large table, which is much slower when it does not fit.
 */
const INDEX_CACHE_BYTES = { text: 16n << 20n, vectors: 384n << 20n };
const METADATA_CACHE_BYTES = 8n << 20n;

/** Without a primary key, two hosts that upsert the same new id would both insert it. */
const PRIMARY_KEY = { 'lance-schema:unenforced-primary-key': 'true' };

type Connections = Record<keyof typeof INDEX_CACHE_BYTES, Connection>;

/** A folder or an S3 prefix that holds tables. */
export class Database {
  readonly location: string;
  readonly #settings: StorageSettings;
  #connections: Connections;

  private constructor(location: string, settings: StorageSettings, connections: Connections) {
    this.location = location;
    this.#settings = settings;
    this.#connections = connections;
  }

  /** `location` must be absolute: LanceDB takes some relative paths for its cloud service. */
  static async connect(location: string, settings: StorageSettings = {}): Promise<Database> {
    try {
      if (!isRemote(location)) mkdirSync(location, { recursive: true, mode: 0o700 });
      return new Database(location, settings, await connectTo(location, settings));
    } catch (error) {
      throw storeError(error, location);
    }
  }

  async names(): Promise<string[]> {
    return this.#explained(this.location, () => this.#connections.text.tableNames());
  }

  /** Makes the table if there is none, and brings an older one up to date. */
  open<Row>(spec: TableSpec): Promise<StoredTable<Row>> {
    const place = this.#placeOf(spec.name);
    return this.#explained(place, async () => {
      await this.#recover(spec.name, spec.isDerived ?? false);
      const table = await this.#openOrCreate(spec);
      await migrate(table, spec, place);
      return StoredTable.prepare<Row>(table, spec, place);
    });
  }

  /** Returns a vector table's labels, or undefined if there is no such table. */
  labelsOfVectors(name: string): Promise<Record<string, string> | undefined> {
    return this.#explained(this.#placeOf(name), async () => {
      await this.#recover(name, true);
      const table = await this.#openExisting(name);
      return table && labelsOf(table).finally(() => table.close());
    });
  }

  async drop(name: string): Promise<void> {
    await this.#explained(this.#placeOf(name), () => this.#connectionFor(name).dropTable(name));
  }

  close(): void {
    for (const connection of Object.values(this.#connections)) connection.close();
  }

  /**
   * Repairs a half-written table. S3 writes each object atomically, so only local tables need this.
   */
  async #recover(name: string, isDerived: boolean): Promise<void> {
    if (isRemote(this.location) || !(await recoverTable(this.#placeOf(name), isDerived))) return;
    // Reconnecting clears the caches, which may hold lost versions whose numbers will be reused.
    this.#connections = await connectTo(this.location, this.#settings);
  }

  async #openOrCreate({ name, columns, version, labels }: TableSpec): Promise<Table> {
    const schema = schemaOf(columns, { ...labels, ...PRIMARY_KEY, version: String(version) });
    return (
      (await this.#openExisting(name)) ??
      // If two hosts create the table at once, the one that fails opens the other's table.
      this.#connectionFor(name)
        .createEmptyTable(name, schema)
        .catch(async (error: unknown) => {
          const table = await this.#openExisting(name);
          if (table) return table;
          throw error;
        })
    );
  }

  async #openExisting(name: string): Promise<Table | undefined> {
    try {
      return await this.#connectionFor(name).openTable(name);
    } catch (error) {
      if (!String(error).includes('was not found')) throw error;
      // With no manifest and no data files, the table has not been fully created yet.
      if (!(await this.#hasData(name))) return undefined;
      // Data without a manifest means damage, unless another host has just created the table.
      return this.#connectionFor(name).openTable(name);
    }
  }

  async #hasData(name: string): Promise<boolean> {
    const folder = `${this.#placeOf(name)}/data`;
    if (!isRemote(folder)) return existsSync(folder);
    // LanceDB lists every name that ends in ".lance" as a table, which includes data files.
    const files = await connect(folder, { storageOptions: s3Options(this.#settings) });
    return (await files.tableNames({ limit: 1 }).finally(() => files.close())).length > 0;
  }

  #connectionFor(name: string): Connection {
    return this.#connections[name.includes(VECTOR_INFIX) ? 'vectors' : 'text'];
  }

  #placeOf(name: string): string {
    return isRemote(this.location) ? `${this.location}/${name}.lance` : join(this.location, `${name}.lance`);
  }

  async #explained<Value>(place: string, work: () => Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      throw storeError(error, place);
    }
  }
}

async function connectTo(location: string, settings: StorageSettings): Promise<Connections> {
  // Other hosts write to shared storage, so every read there looks for a newer version.
  const remote = isRemote(location) && { readConsistencyInterval: 0, storageOptions: s3Options(settings) };
  const cached = (kind: keyof Connections): Promise<Connection> =>
    connect(location, { session: new Session(INDEX_CACHE_BYTES[kind], METADATA_CACHE_BYTES), ...remote });
  return { text: await cached('text'), vectors: await cached('vectors') };
}

async function migrate(table: Table, { version: wanted, migrations = {} }: TableSpec, place: string) {
  let version = Number((await labelsOf(table)).version);
  while (version !== wanted) {
    const step = version < wanted ? migrations[version] : undefined;
    if (!step) {
      throw new ToolError(
        'UNAVAILABLE',
        `${place} has format ${version}, and this Sightline reads format ${wanted}.`,
        'Update Sightline. The data has not been changed.',
      );
    }
    await step(table);
    await setLabels(table, { version: String(++version) });
  }
}

function s3Options({ endpoint, region }: StorageSettings): Record<string, string> {
  return {
    // With its default settings, the S3 client retries a dead server for minutes.
    connect_timeout: '5s',
    timeout: '30s',
    client_max_retries: '2',
    client_retry_timeout: '10',
    lance_aimd_max_retries: '0',
    ...(region && { region }),
    ...(endpoint && {
      endpoint,
      region: region ?? 'us-east-1',
      allow_http: String(endpoint.startsWith('http:')),
    }),
  };
}
