import { createHash } from 'node:crypto';
import type { Embedder, Embedding } from '../models/embedder.ts';
import { ToolError } from '../pipeline/tool-error.ts';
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
 * The vectors that one model made for one collection. Each model has a table of its own, so vectors of two
 * models never meet, not even where teammates have chosen differently.
 */
export class VectorTable {
  readonly #database: Database;
  readonly #model: string;
  readonly #prefix: string;
  readonly #name: string;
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
    this.#prefix = collection + VECTOR_INFIX;
    this.#name = this.#prefix + digestOf(name);
    this.#filters = filters;
  }

  /** Undefined until the first vector has given the width. */
  get table(): StoredTable<VectorRow> | undefined {
    return this.#open?.table;
  }

  async openIfPresent(): Promise<void> {
    const labels = this.#open ? undefined : await this.#database.labels(this.#name);
    if (labels) await this.#openWith(labels);
  }

  async tableFor(embedding: Embedding): Promise<StoredTable<VectorRow>> {
    await this.openIfPresent();
    const { table } = this.#open ?? (await this.#create(embedding));
    this.check(embedding);
    return table;
  }

  /** LanceDB would cut or pad a vector of another width without a word. */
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
    if (table) await this.#database.drop(this.#name);
  }

  /** The tables of other models. */
  async siblings(): Promise<string[]> {
    return (await this.#database.names()).filter(
      (name) => name.startsWith(this.#prefix) && name !== this.#name,
    );
  }

  async #create({ width, checksum }: Embedding) {
    // On shared storage they may be a teammate's.
    if (!isRemote(this.#database.location)) {
      for (const name of await this.siblings()) await this.#database.drop(name);
    }
    return this.#openWith({ model: this.#model, width: String(width), checksum });
  }

  async #openWith(labels: Record<string, string>) {
    const columns = {
      id: 'text',
      digest: 'text',
      ...this.#filters,
      vector: { width: Number(labels.width) },
    } as const;
    const table = await this.#database.open<VectorRow>({ name: this.#name, version: 1, columns, labels });
    return (this.#open = { table, labels });
  }
}
