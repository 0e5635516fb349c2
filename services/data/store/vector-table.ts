import { createHash } from 'node:crypto';
import { ToolError } from '../../base/tool-error.ts';
import type { Embedder, Embedding } from '../models/embedder.ts';
import type { Database } from './database.ts';
import type { ColumnType } from './spec.ts';
import { isRemote } from './store-errors.ts';
import type { StoredTable } from './stored-table.ts';

export interface Digested {
  id: string;
  digest: string;
}

interface VectorRow extends Digested {
  vector: Iterable<number>;
}

export const VECTOR_INFIX = '.vectors-';

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/**
 * Drops a collection's local vector tables, except `kept`. On shared storage nothing is dropped,
 * because a teammate may use them.
 */
export async function dropVectorTables(database: Database, collection: string, kept?: string): Promise<void> {
  if (isRemote(database.location)) return;
  for (const name of await database.names())
    if (name.startsWith(collection + VECTOR_INFIX) && name !== kept) await database.drop(name);
}

/**
 * The vectors that one model made for one collection. Each model has its own table, so vectors of
 * different models are never compared, even when teammates use different models.
 */
export class VectorTable {
  readonly #database: Database;
  readonly #model: string;
  readonly #collection: string;
  readonly name: string;
  readonly #filters: Record<string, ColumnType>;
  #open?: { table: StoredTable<VectorRow>; labels: Record<string, string> };

  constructor(
    database: Database,
    collection: string,
    { name }: Embedder,
    filters: Record<string, ColumnType>,
  ) {
    this.#database = database;
    this.#model = name;
    this.#collection = collection;
    this.name = collection + VECTOR_INFIX + digestOf(name);
    this.#filters = filters;
  }

  /**
   * Undefined until the first embedding is stored, because the table's schema needs the vector
   * width.
   */
  get table(): StoredTable<VectorRow> | undefined {
    return this.#open?.table;
  }

  async openIfPresent(): Promise<void> {
    const labels = this.#open ? undefined : await this.#database.labelsOfVectors(this.name);
    if (labels) await this.#openWith(labels);
  }

  async tableFor(embedding: Embedding): Promise<StoredTable<VectorRow>> {
    await this.openIfPresent();
    const { table } = this.#open ?? (await this.#create(embedding));
    this.check(embedding);
    return table;
  }

  /**
   * Throws if the model has changed. LanceDB would silently cut or pad a vector of another width.
   */
  check({ width, checksum }: Embedding): void {
    const labels = this.#open?.labels;
    if (!labels || (labels.width === String(width) && labels.checksum === checksum)) return;
    const change =
      labels.width === String(width) ? 'has other weights' : `gives ${width} numbers, not ${labels.width}`;
    throw new ToolError(
      'CONFLICT',
      `${this.#model} is not the model that made the stored vectors: it ${change}.`,
      'Restore that model, or change "embeddings.revision" in config.json to embed everything again.',
    );
  }

  async drop(): Promise<void> {
    const table = this.table;
    this.#open = undefined;
    await table?.close();
    if (table) await this.#database.drop(this.name);
  }

  async #create({ width, checksum }: Embedding) {
    await dropVectorTables(this.#database, this.#collection, this.name);
    return this.#openWith({ model: this.#model, width: String(width), checksum });
  }

  async #openWith(labels: Record<string, string>) {
    const columns = {
      id: 'text',
      digest: 'text',
      ...this.#filters,
      vector: { width: Number(labels.width) },
    } as const;
    const table = await this.#database.open<VectorRow>({
      name: this.name,
      version: 1,
      columns,
      labels,
      isDerived: true,
    });
    return (this.#open = { table, labels });
  }
}
