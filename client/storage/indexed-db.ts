import { parse, stringify } from 'devalue';
import { PageError } from '../core/errors.ts';
import { restore, save, show } from './record-values.ts';
import type { DatabaseSummary, Entry, Put, Records, Scope } from './types.ts';

/** A change keeps a copy of each record for undo, and a read copies each to the host. */
const MAX_RECORDS = 50_000;
/** A database opens only once the upgrade or deletion before it has ended, which another tab can block. */
const OPEN_TIMEOUT_MS = 3000;

type Slot = [database: string, store: string, key: IDBValidKey];

const slotOf = (...slot: Slot): string => stringify(slot);

export const indexedDb = {
  async summarize({ database }: Scope): Promise<DatabaseSummary[]> {
    const summaries: DatabaseSummary[] = [];
    for (const name of await namesOf(database)) {
      await withDatabase(name, async (db) => {
        const stores = [...db.objectStoreNames].map(async (store) => {
          const opened = storeOf(db, store);
          return { name: store, keyPath: opened.keyPath ?? undefined, count: await resultOf(opened.count()) };
        });
        summaries.push({ name, version: db.version, stores: await Promise.all(stores) });
      });
    }
    return summaries;
  },

  records: ({ database = '', store = '', key }: Scope, offset: number, limit = Infinity): Promise<Records> =>
    withDatabase(database, async (db) => {
      const total = await resultOf(storeOf(db, store).count(key as IDBValidKey | undefined));
      const found = await readAll(storeOf(db, store), key, Math.min(total, offset + limit));
      return {
        total,
        records: found.slice(offset).map(([at, value]) => ({ key: show(at), value: show(value) })),
      };
    }),

  async find({ database, store, key }: Scope): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const name of await namesOf(database)) {
      await withDatabase(name, async (db) => {
        for (const one of store === undefined ? [...db.objectStoreNames] : [store]) {
          const count = await resultOf(storeOf(db, one).count(key as IDBValidKey | undefined));
          requireFew(entries.length + count);
          for (const [at, value] of await readAll(storeOf(db, one), key, count)) {
            entries.push(await entryOf([name, one, at], value));
          }
        }
      });
    }
    return entries;
  },

  async at(slots: string[]): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const [name, own] of byDatabase(slots.map((slot) => ({ slot })))) {
      await withDatabase(name, async (db) => {
        const transaction = transactionOf(db, own, 'readonly');
        const cursors = own.map(async ({ slot }) => {
          const cursor = await resultOf(transaction.objectStore(slot[1]).openCursor(slot[2]));
          return cursor ? [{ slot, value: cursor.value as unknown }] : [];
        });
        for (const { slot, value } of (await Promise.all(cursors)).flat())
          entries.push(await entryOf(slot, value));
      });
    }
    return entries;
  },

  draft: ({ database = '', store = '', key }: Scope, value: unknown): Promise<Entry> =>
    withDatabase(database, (db) => entryOf([database, store, keyFor(storeOf(db, store), key, value)], value)),

  /** The records of one database are put in one transaction. */
  async put(puts: Put[]): Promise<void> {
    for (const [name, own] of byDatabase(puts)) {
      await withDatabase(name, async (db) => {
        const transaction = transactionOf(db, own, 'readwrite');
        for (const { slot, saved } of own) {
          const store = transaction.objectStore(slot[1]);
          if (saved === undefined) store.delete(slot[2]);
          else store.put(restore(saved), store.keyPath === null ? slot[2] : undefined);
        }
        await new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error ?? new Error('The transaction was aborted.'));
        });
      });
    }
  },
};

async function entryOf(slot: Slot, value: unknown): Promise<Entry> {
  const name = `${slot[0]}/${slot[1]}/${typeof slot[2] === 'string' ? slot[2] : JSON.stringify(show(slot[2]))}`;
  return { slot: slotOf(...slot), name, saved: await save(value), shown: show(value) };
}

/** A store either takes its keys from a path in each value, or is given them. */
function keyFor({ name, keyPath }: IDBObjectStore, given: unknown, value: unknown): IDBValidKey {
  const valueAt = (path: string): unknown =>
    path
      .split('.')
      .reduce((part, step) => (step ? (part as Record<string, unknown> | null)?.[step] : part), value);
  const key = keyPath === null ? given : Array.isArray(keyPath) ? keyPath.map(valueAt) : valueAt(keyPath);
  if (key !== undefined && (given === undefined || indexedDB.cmp(key, given) === 0)) {
    // The comparison throws for what is no valid key.
    indexedDB.cmp(key, key);
    return key as IDBValidKey;
  }
  throw keyPath === null
    ? new PageError('INVALID_ARGUMENT', `The store "${name}" needs a key for each value.`, 'Give "key".')
    : new PageError(
        'INVALID_ARGUMENT',
        `The store "${name}" takes its key from ${JSON.stringify(keyPath)} in the value.`,
        'Put the key there, and leave "key" out.',
      );
}

function byDatabase(puts: Put[]): Map<string, { slot: Slot; saved?: string }[]> {
  const groups = new Map<string, { slot: Slot; saved?: string }[]>();
  for (const put of puts) {
    const slot = parse(put.slot) as Slot;
    if (!groups.get(slot[0])?.push({ ...put, slot })) groups.set(slot[0], [{ ...put, slot }]);
  }
  return groups;
}

function transactionOf(db: IDBDatabase, puts: { slot: Slot }[], mode: IDBTransactionMode): IDBTransaction {
  return db.transaction([...new Set(puts.map(({ slot }) => slot[1]))], mode);
}

async function readAll(
  store: IDBObjectStore,
  key: unknown,
  count: number,
): Promise<[IDBValidKey, unknown][]> {
  if (count === 0) return [];
  requireFew(count);
  const query = key as IDBValidKey | undefined;
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(query, count)),
    resultOf<unknown[]>(store.getAll(query, count)),
  ]);
  return keys.map((at, index) => [at, values[index]]);
}

function requireFew(count: number): void {
  if (count <= MAX_RECORDS) return;
  const problem = `That is over ${MAX_RECORDS} records, which is the limit. Nothing was changed.`;
  throw new PageError('TOO_LARGE', problem, 'Name one store or key.');
}

function storeOf(db: IDBDatabase, name: string): IDBObjectStore {
  if (db.objectStoreNames.contains(name)) return db.transaction(name).objectStore(name);
  throw missing(`The database "${db.name}" has no store "${name}".`, [...db.objectStoreNames]);
}

/** All the databases of the origin, or the one that is named if it exists. */
async function namesOf(wanted: string | undefined): Promise<string[]> {
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
  if (wanted === undefined) return names;
  if (names.includes(wanted)) return [wanted];
  throw missing(`There is no database "${wanted}".`, names);
}

function missing(problem: string, others: string[]): PageError {
  return new PageError(
    'NOT_FOUND',
    problem,
    others.length > 0 ? `There are: ${others.join(', ')}.` : 'There is none.',
  );
}

/** Never creates a database, and never stands in the way of the app's upgrade. */
async function withDatabase<Value>(name: string, use: (db: IDBDatabase) => Promise<Value>): Promise<Value> {
  await namesOf(name);
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.transaction?.abort();
  const opening = resultOf(request);
  const timeout = new Promise<never>((_, reject) => {
    const problem = `The database "${name}" did not open, as an upgrade or a deletion of it is blocked.`;
    setTimeout(
      reject,
      OPEN_TIMEOUT_MS,
      new PageError('CONFLICT', problem, 'Close the other tabs of this site.'),
    );
  });
  try {
    return await use(await Promise.race([opening, timeout]));
  } finally {
    opening.then((db) => db.close()).catch(() => undefined);
  }
}

function resultOf<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('The request failed.'));
  });
}
