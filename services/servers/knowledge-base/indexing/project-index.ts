import { EventEmitter } from 'node:events';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { ToolError } from '../../../base/tool-error.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { SkipCause } from '../../../data/project/skips.ts';
import type { Storage } from '../../../data/store/storage.ts';
import { type Listing, MAX_FILES, stampOf } from '../files/walk.ts';
import { Watcher } from '../files/watcher.ts';
import { Manifest } from './manifest.ts';
import { type Changes, type Indexer, reconcile } from './reconcile.ts';
import { openTables, type Tables } from './tables.ts';

export type IndexStatus = NonNullable<Result<'knowledge-base', 'healthcheck'>['index']>;

export interface IndexParts {
  storage: Storage;
  indexer: Indexer;
  secrets: { isOn: boolean };
  /** Sightline's own folder, which holds its tokens, and may lie inside a project. */
  home: string;
}

/** Lets a save or a checkout finish before its files are read. */
const SETTLE_MS = 400;
const MAX_WALKS = 3;

/** Keeps one project's tables in step with its files, one pass at a time. */
export class ProjectIndex extends EventEmitter<{ changed: [] }> {
  readonly root: string;
  readonly #parts: IndexParts;
  readonly #watcher: Watcher;
  readonly #closing = new AbortController();
  readonly #touched = new Set<string>();
  #manifest?: Manifest;
  #skippedUnread = new Map<string, SkipCause>();
  #running?: Promise<Changes>;
  #queued?: Promise<Changes>;
  #timer?: NodeJS.Timeout;
  #rereadAll = false;
  #progress?: IndexStatus['progress'];
  #syncedAt?: Date;
  #failure?: ToolError;

  constructor(root: string, parts: IndexParts) {
    super();
    this.setMaxListeners(0);
    this.root = root;
    this.#parts = parts;
    this.#watcher = new Watcher(root, (source) => this.#noteChange(source));
  }

  get hasSynced(): boolean {
    return this.#syncedAt !== undefined;
  }

  get progress(): IndexStatus['progress'] {
    return this.#progress;
  }

  get files(): Manifest['files'] {
    return this.#manifest?.files ?? new Map();
  }

  get status(): IndexStatus {
    const busy = this.#running ? 'indexing' : this.#touched.size > 0 ? 'behind' : undefined;
    const skipped = [...this.skippedFiles()].map(([cause, sources]) => [cause, sources.length] as const);
    return {
      project: this.root,
      state: this.#failure && !this.#running ? 'failed' : (busy ?? 'current'),
      files: this.files.size,
      chunks: this.#manifest?.chunkCount ?? 0,
      skipped: Object.fromEntries(skipped),
      progress: this.#progress,
      syncedAt: this.#syncedAt?.toISOString(),
      problem: this.#failure && `${this.#failure.message} ${this.#failure.hint}`,
    };
  }

  importersOf(source: string): number {
    return this.#manifest?.importersOf(source) ?? 0;
  }

  skippedFiles(): Map<SkipCause, string[]> {
    const byCause = new Map<SkipCause, string[]>();
    const add = (source: string, cause: SkipCause): void => {
      if (!byCause.get(cause)?.push(source)) byCause.set(cause, [source]);
    };
    for (const [source, cause] of this.#skippedUnread) add(source, cause);
    for (const [source, { cause }] of this.#manifest?.seen ?? []) if (cause) add(source, cause);
    return byCause;
  }

  async tables(): Promise<Tables> {
    this.#closing.signal.throwIfAborted();
    return openTables(this.#parts.storage, this.root);
  }

  /** Resolves when the index holds the files as they are now. Callers who arrive together share a pass. */
  sync({ rereadAll = false } = {}): Promise<Changes> {
    this.#rereadAll ||= rereadAll;
    const start = (): Promise<Changes> => {
      this.#queued = undefined;
      return (this.#running = this.#pass().finally(() => {
        this.#running = this.#progress = undefined;
        this.emit('changed');
      }));
    };
    return this.#queued ?? (this.#running ? (this.#queued = this.#running.then(start, start)) : start());
  }

  /** Calls `sync` only if the index may be out of date. */
  async catchUp(): Promise<void> {
    const isLoaded = this.#manifest?.describes(await this.tables());
    const trusted = isLoaded && this.#watcher.complete && this.hasSynced && !this.#failure;
    const underWay = this.#queued ?? this.#running;
    await (this.#touched.size > 0 || !(trusted || underWay) ? this.sync() : underWay);
  }

  /**
   * Checks the files' stamps directly, because network drives and container mounts send no change
   * events.
   */
  async isOutdated(sources: Iterable<string>): Promise<boolean> {
    const checks = [...new Set(sources)].map(async (source) => {
      const stamp = await lstat(join(this.root, source)).then(stampOf, () => 'gone');
      if (stamp === this.#manifest?.seen.get(source)?.stamp) return false;
      this.#noteChange(source);
      return true;
    });
    return (await Promise.all(checks)).includes(true);
  }

  async close(): Promise<void> {
    this.#closing.abort(new ToolError('CANCELLED', 'The index was closed.', 'Call again.'));
    clearTimeout(this.#timer);
    this.#watcher.close();
    await Promise.allSettled([this.#running, this.#queued]);
    this.#watcher.close();
  }

  #noteChange(source: string): void {
    // The set is capped. Beyond the cap, it only matters that something changed.
    if (this.#touched.size < MAX_FILES) this.#touched.add(source);
    if (this.#timer || this.#closing.signal.aborted) return;
    // A failure is kept for the status and for the next query.
    this.#timer = setTimeout(() => void this.sync().catch(() => undefined), SETTLE_MS).unref();
    this.emit('changed');
  }

  async #pass(): Promise<Changes> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // With coarse timestamps, two versions of a file can have the same stamp, so touched files are
    // always reread.
    for (const source of this.#touched) this.#manifest?.seen.delete(source);
    this.#touched.clear();
    try {
      const [listing, manifest] = await Promise.all([this.#list(), this.#openManifest()]);
      if (this.#rereadAll) manifest.doubtAll();
      this.#rereadAll = false;
      this.#skippedUnread = listing.skipped;
      const changes = await reconcile(manifest, listing, {
        root: this.root,
        indexer: this.#parts.indexer,
        maskSecrets: this.#parts.secrets.isOn,
        signal: this.#closing.signal,
        onProgress: (done, total) => {
          this.#progress = { done, total };
          this.emit('changed');
        },
      });
      this.#failure = undefined;
      this.#syncedAt = new Date();
      return changes;
    } catch (error) {
      throw (this.#failure = ToolError.from(error));
    }
  }

  async #openManifest(): Promise<Manifest> {
    const tables = await this.tables();
    if (!this.#manifest?.describes(tables)) this.#manifest = await Manifest.load(tables);
    return this.#manifest;
  }

  /**
   * Walks the project, and walks it again after adding a watch, to catch changes made before the
   * watch began.
   */
  async #list(): Promise<Listing> {
    for (let walks = 1; ; walks++) {
      this.#closing.signal.throwIfAborted();
      const listing = await this.#parts.indexer.call('walk', this.root, this.#parts.home);
      if (listing.overflowed) {
        throw new ToolError(
          'TOO_LARGE',
          `${this.root} holds over ${MAX_FILES} files.`,
          'Work in one of its subfolders, or list what need not be searched in a .sightlineignore file.',
        );
      }
      this.#closing.signal.throwIfAborted();
      if (!(await this.#watcher.follow(listing))) return listing;
      if (walks === MAX_WALKS) {
        this.#noteChange('');
        return listing;
      }
    }
  }
}
