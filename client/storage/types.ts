export type PageArea = 'local' | 'session' | 'indexedDB';

/** Which entries of an area a call means. A field that is left out matches all. */
export interface Scope {
  key?: unknown;
  database?: string;
  store?: string;
}

/** One value in a storage area. */
export interface Entry {
  /** Says where in its area the value is. Only that area can read it. */
  slot: string;
  /** The key, as a person would write it. */
  name: string;
  /** The value in a form from which the area can restore it exactly. */
  saved: string;
  /** The value as JSON, for replies and previews. */
  shown: unknown;
}

/** With no `saved`, the slot is emptied. */
export interface Put {
  slot: string;
  saved?: string;
}

export interface DatabaseSummary {
  name: string;
  version: number;
  stores: { name: string; count: number; keyPath?: string | string[] }[];
}

export interface Records {
  total: number;
  records: { key: unknown; value: unknown }[];
}
