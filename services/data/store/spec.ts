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
  /** By the version that each one upgrades from. */
  migrations?: Record<number, Migration>;
  /** Facts to record when the table is made. */
  labels?: Record<string, string>;
  /** Whether its rows are made again from elsewhere if they are lost. */
  isDerived?: boolean;
}

export interface CollectionSpec<Row extends Keyed> extends Omit<TableSpec, 'labels'> {
  owner: Owner;
  /** Whether it goes to the team's storage, where one is set. */
  shared?: boolean;
  columns: Record<Column<Row>, 'text' | 'number'>;
  fullText?: Column<Row>[];
  /** What each row is embedded as, and the columns that a search by meaning may filter on. */
  embed?: {
    text(row: Row): string;
    filters?: Column<Row>[];
    /** What can change the vector of one id, where that is cheaper to tell than by hashing the text. */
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
