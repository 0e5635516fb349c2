import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { EmbedderStatus } from '../models/embedder.ts';
import type { Models } from '../models/models.ts';
import type { Collection } from './collection.ts';
import type { Database } from './database.ts';
import type { CollectionSpec, Keyed, Owner } from './spec.ts';
import { VECTOR_INFIX } from './vector-table.ts';

export interface StorageHealth {
  status: 'healthy' | 'degraded' | 'unhealthy';
  running: boolean;
  pendingEmbeddings: number;
  problems: string[];
  embeddings: EmbedderStatus;
}

interface Entry {
  owner: Owner;
  opening: Promise<unknown>;
  collection?: Pick<Collection<Keyed>, 'pendingEmbeddings' | 'problems' | 'close'>;
  failure?: ToolError;
}

/** The host's only entry point to LanceDB. It loads the library on first use. */
export class Storage {
  readonly #folder: string;
  readonly #settings: Settings;
  readonly #models: Models;
  readonly #databases = new Map<string, Promise<Database>>();
  readonly #entries = new Map<string, Entry>();
  readonly #stopped = new Set<Owner>();
  #released: Promise<unknown> = Promise.resolve();

  constructor(home: string, settings: Settings, models: Models) {
    this.#folder = join(home, 'store');
    this.#settings = settings;
    this.#models = models;
    const relevant = (): string => JSON.stringify([settings.current.storage, settings.current.embeddings]);
    let applied = relevant();
    settings.on('changed', () => {
      if (applied !== relevant()) void this.#disconnect();
      applied = relevant();
    });
  }

  locationOf({ shared = false }: { shared?: boolean } = {}): string {
    const { url } = this.#settings.current.storage;
    return shared && url !== undefined ? withoutTrailingSlashes(url) : this.#folder;
  }

  /**
   * Call this for every use, because a stop or a change of settings closes the collection. Calls
   * after the first are cheap.
   */
  async open<Row extends Keyed>(spec: CollectionSpec<Row>): Promise<Collection<Row>> {
    const { name, owner } = spec;
    this.requireRunning(owner);
    const known = this.#entries.get(name);
    if (known && !known.failure) return known.opening as Promise<Collection<Row>>;

    const opening = this.#open(spec);
    const entry: Entry = { owner, opening };
    this.#entries.set(name, entry);
    try {
      const collection = await opening;
      entry.collection = collection;
      return collection;
    } catch (error) {
      throw (entry.failure = ToolError.from(error));
    }
  }

  async has(name: string, place: { shared?: boolean } = {}): Promise<boolean> {
    if (this.#entries.get(name)?.collection) return true;
    if (this.locationOf(place) === this.#folder) return existsSync(join(this.#folder, `${name}.lance`));
    return (await this.list(name, place)).includes(name);
  }

  async list(prefix: string, place: { shared?: boolean } = {}): Promise<string[]> {
    const names = await (await this.#database(place)).names();
    return names.filter((name) => name.startsWith(prefix) && !name.includes(VECTOR_INFIX));
  }

  /** Removes a local collection with its vectors, even a damaged one. */
  async drop(name: string): Promise<void> {
    await this.#release((candidate) => candidate === name);
    const database = await this.#database({});
    for (const table of await database.names()) {
      if (table === name || table.startsWith(name + VECTOR_INFIX)) await database.drop(table);
    }
  }

  /** Reports on the collections that are already open, without opening any. */
  health(owner: Owner): StorageHealth {
    const entries = [...this.#entries.values()].filter((entry) => entry.owner === owner);
    const failures = entries.flatMap(({ failure }) =>
      failure ? [`${failure.message} ${failure.hint}`] : [],
    );
    const problems = [
      ...new Set([...failures, ...entries.flatMap((entry) => entry.collection?.problems ?? [])]),
    ];
    const embeddings: EmbedderStatus = this.#models.embedder?.status ?? { state: 'off' };
    // If the model failed only during a search, no collection reports the error, so it is added
    // here.
    const { error } = embeddings;
    if (error !== undefined && !problems.some((problem) => problem.includes(error)))
      problems.push(`The embedding model failed at its last use, so searches use keywords only. ${error}`);
    const running = this.isRunning(owner);
    return {
      status: !running || failures.length > 0 ? 'unhealthy' : problems.length > 0 ? 'degraded' : 'healthy',
      running,
      pendingEmbeddings: entries.reduce((sum, entry) => sum + (entry.collection?.pendingEmbeddings ?? 0), 0),
      problems,
      embeddings,
    };
  }

  isRunning(owner: Owner): boolean {
    return !this.#stopped.has(owner);
  }

  requireRunning(owner: Owner): void {
    if (this.isRunning(owner)) return;
    throw new ToolError(
      'UNAVAILABLE',
      `The ${owner} database is stopped.`,
      'Call manage_database with "start".',
    );
  }

  start(owner: Owner): void {
    this.#stopped.delete(owner);
  }

  /** Finishes the owner's writes and closes its files. */
  async stop(owner: Owner): Promise<void> {
    this.#stopped.add(owner);
    await this.#release((_, entry) => entry.owner === owner);
  }

  async close(): Promise<void> {
    this.#stopped.add('knowledge-base').add('memory-core');
    await this.#disconnect();
  }

  async #open<Row extends Keyed>(spec: CollectionSpec<Row>): Promise<Collection<Row>> {
    await this.#released;
    const { Collection } = await import('./collection.ts');
    return Collection.open(spec, await this.#database(spec), this.#models.embedder);
  }

  #database(place: { shared?: boolean }): Promise<Database> {
    const location = this.locationOf(place);
    const known = this.#databases.get(location);
    if (known) return known;
    const { storage } = this.#settings.current;
    const connecting = import('./database.ts').then(({ Database }) => Database.connect(location, storage));
    this.#databases.set(location, connecting);
    connecting.catch(() => this.#databases.delete(location));
    return connecting;
  }

  async #disconnect(): Promise<void> {
    const databases = [...this.#databases.values()];
    this.#databases.clear();
    await this.#release(() => true);
    await Promise.allSettled(databases.map(async (database) => (await database).close()));
  }

  #release(matches: (name: string, entry: Entry) => boolean): Promise<unknown> {
    const closing = [...this.#entries]
      .filter(([name, entry]) => matches(name, entry))
      .map(async ([name, entry]) => {
        this.#entries.delete(name);
        await ((await entry.opening) as Collection<Keyed>).close();
      });
    return (this.#released = Promise.allSettled([this.#released, ...closing]));
  }
}
