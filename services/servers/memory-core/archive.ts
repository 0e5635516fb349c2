import pLimit from 'p-limit';
import type { Collection } from '../../data/store/collection.ts';
import { damagedFoldersOf } from '../../data/store/damaged-files.ts';
import type { CollectionSpec } from '../../data/store/spec.ts';
import { eq, oneOf } from '../../data/store/sql.ts';
import type { Storage } from '../../data/store/storage.ts';
import { isRemote } from '../../data/store/store-errors.ts';
import { digestOf } from '../../data/store/vector-table.ts';
import { Conversations, TURN_COLUMNS } from './conversations.ts';
import { type FocusRow, type Kind, type MemoryRow, type Rows, tablesOf } from './tables.ts';

interface Outline {
  of: Collection<MemoryRow>;
  conversations: Promise<Conversations>;
}

/** One repository's memories, summaries and frontier. */
export class Archive {
  readonly name: string;
  readonly #storage: Storage;
  readonly #tables: { [Name in Kind]: CollectionSpec<Rows[Name]> } & { frontier: CollectionSpec<FocusRow> };
  readonly #edits = pLimit(1);
  readonly #seenVersions = new Map<Kind, number>();
  readonly #onChange: () => void;
  #outline?: Outline;

  constructor(name: string, storage: Storage, onChange: () => void) {
    this.name = name;
    this.#storage = storage;
    this.#tables = tablesOf(digestOf(name));
    this.#onChange = onChange;
  }

  get #isShared(): boolean {
    return isRemote(this.#storage.locationOf({ shared: true }));
  }

  exists(kind: Kind): Promise<boolean> {
    const table = this.#tables[kind];
    return this.#storage.has(table.name, table);
  }

  open<Name extends Kind>(kind: Name): Promise<Collection<Rows[Name]>> {
    const tables: { [Other in Kind]: CollectionSpec<Rows[Other]> } = this.#tables;
    return this.#storage.open(tables[kind]);
  }

  /**
   * Opens the collection like `open`, and first picks up what other hosts wrote to shared storage.
   */
  async current<Name extends Kind>(kind: Name): Promise<Collection<Rows[Name]>> {
    const collection = await this.open(kind);
    if (!this.#isShared) return collection;
    const version = await collection.version();
    if (version !== this.#seenVersions.get(kind)) {
      if (kind === 'memories') this.#outline = undefined;
      this.#seenVersions.set(kind, version);
      await collection.catchUp();
    }
    return collection;
  }

  /**
   * Erasing does not touch the damaged files that a repair set aside, so the reply must mention
   * them.
   */
  noteOnDamagedFiles(): string {
    const { memories, summaries } = this.#tables;
    const folders = [memories, summaries].flatMap(({ name }) =>
      damagedFoldersOf(this.#storage.locationOf(), name),
    );
    return folders.length > 0
      ? ` Damaged files that were set aside may still hold the text: ${folders.join(', ')}.`
      : '';
  }

  frontier(): Promise<Collection<FocusRow>> {
    return this.#storage.open(this.#tables.frontier);
  }

  async conversations(): Promise<Conversations> {
    const memories = await this.current('memories');
    if (this.#outline?.of !== memories) {
      const conversations = memories
        .select({ columns: TURN_COLUMNS })
        .then((turns) => new Conversations(turns));
      conversations.catch(() => (this.#outline = undefined));
      this.#outline = { of: memories, conversations };
    }
    return this.#outline.conversations;
  }

  /** Returns the rows in the order of `ids`, and skips those that no longer exist. */
  async get<Name extends Kind>(kind: Name, ids: string[]): Promise<Rows[Name][]> {
    if (ids.length === 0) return [];
    const rows = (await (await this.open(kind)).select({ where: oneOf('id', ids) })) as Rows[Name][];
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  async add(memory: MemoryRow): Promise<void> {
    const memories = await this.open('memories');
    await memories.append([memory]);
    // On shared storage, a slow commit is lost if it reuses a version number that another host's
    // erasure just pruned.
    if (this.#isShared && (await memories.count(eq('id', memory.id))) === 0) await memories.upsert([memory]);
    await this.#outline?.conversations.then(
      (conversations) => conversations.add(memory),
      () => undefined,
    );
    this.#onChange();
  }

  /**
   * Runs every write except `add`, one at a time, so that no edit builds on rows that another
   * removes.
   */
  edit<Value>(work: () => Promise<Value>): Promise<Value> {
    const editing = async (): Promise<Value> => {
      try {
        return await work();
      } finally {
        this.#outline = undefined;
        this.#onChange();
      }
    };
    return this.#edits(editing);
  }
}
