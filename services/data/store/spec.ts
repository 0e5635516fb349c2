import type { Table } from '@lancedb/lancedb';
import type { Filter } from './sql.ts';

export type Owner = 'knowledge-base' | 'memory-core';

export interface Keyed {
  id: string;
}

export type Column<Row> = keyof Row & string;

export type ColumnType = 'text' | 'number' | { width: number };

/** Upgrades a table by one version. A crash can make it run twice. */
export type Migration = (table: Table) => Promise<unknown>;

export interface TableSpec {
  name: string;
  version: number;
  columns: Record<string, ColumnType>;
  fullText?: string[];
  /** The key is the version that the migration upgrades from. */
  migrations?: Record<number, Migration>;
  /** Facts to record when the table is made. */
  labels?: Record<string, string>;
  /** Whether lost rows can be rebuilt from another source. */
  isDerived?: boolean;
}

export interface CollectionSpec<Row extends Keyed> extends Omit<TableSpec, 'labels'> {
  owner: Owner;
  /** Whether the collection is kept in the team's shared storage, if that is configured. */
  shared?: boolean;
  columns: Record<Column<Row>, 'text' | 'number'>;
  fullText?: Column<Row>[];
  /** What each row is embedded as, and the columns that a search by meaning may filter on. */
  embed?: {
    text(row: Row): string;
    filters?: Column<Row>[];
    /**
     * Returns a value that changes whenever the row's vector would, more cheaply than hashing its
     * text.
     */
    digest?(row: Row): string;
  };
}

export interface Selection<Name extends string> {
  where?: Filter;
  columns?: readonly Name[];
  limit?: number;
  offset?: number;
}

export interface Scored {
  id: string;
  score: number;
}
