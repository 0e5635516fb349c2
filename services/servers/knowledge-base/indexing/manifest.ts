import type { SkipCause } from '../../../data/project/skips.ts';
import { eq, oneOf } from '../../../data/store/sql.ts';
import { moduleOf } from '../files/modules.ts';
import type { FileOutcome } from './read-file.ts';
import type { Tables } from './tables.ts';

interface IndexedFile {
  /** Undefined if its rows may be incomplete. */
  hash?: string;
  chunks: number;
  imports?: string;
}

type Parsed = Extract<FileOutcome, { kind: 'parsed' }>;

const REMOVALS_PER_COMMIT = 2000;

/**
 * Tracks which files a project's tables hold. All writes go through it, so that it always matches
 * them.
 */
export class Manifest {
  readonly tables: Tables;
  readonly files = new Map<string, IndexedFile>();
  /** Each file's stamp when it was last read, and the reason if it was skipped. */
  readonly seen = new Map<string, { stamp?: string; cause?: SkipCause }>();
  #importers?: Map<string, number>;

  private constructor(tables: Tables) {
    this.tables = tables;
  }

  /**
   * A crash can come between the writes to the two tables, so a file counts as indexed only if both
   * have the same hash.
   */
  static async load(tables: Tables): Promise<Manifest> {
    const manifest = new Manifest(tables);
    const [files, firstChunks] = await Promise.all([
      tables.files.select({ columns: ['id', 'hash', 'chunks', 'imports'] }),
      tables.chunks.select({ where: eq('ordinal', 0), columns: ['source', 'fileHash'] }),
    ]);
    const chunked = new Map(firstChunks.map(({ source, fileHash }) => [source, fileHash]));
    for (const source of chunked.keys()) manifest.files.set(source, { chunks: 0 });
    for (const { id, ...file } of files) {
      manifest.files.set(id, chunked.get(id) === file.hash ? file : { chunks: 0 });
    }
    return manifest;
  }

  get chunkCount(): number {
    let count = 0;
    for (const { chunks } of this.files.values()) count += chunks;
    return count;
  }

  /**
   * Whether this manifest belongs to these tables. It does not after the store has been closed and
   * reopened.
   */
  describes({ chunks, files }: Tables): boolean {
    return chunks === this.tables.chunks && files === this.tables.files;
  }

  /** How many source files import this one. */
  importersOf(source: string): number {
    if (!this.#importers) {
      this.#importers = new Map();
      for (const module of [...this.files.values()].flatMap(({ imports }) =>
        imports ? imports.split('\n') : [],
      )) {
        this.#importers.set(module, (this.#importers.get(module) ?? 0) + 1);
      }
    }
    return this.#importers.get(moduleOf(source)) ?? 0;
  }

  async put(parsed: Parsed[]): Promise<void> {
    const { chunks, files } = this.tables;
    const replaced = parsed.map(({ source }) => source).filter((source) => this.files.has(source));
    const chunkRows = parsed.flatMap((outcome) => outcome.chunks);
    const fileRows = parsed.map(({ file }) => file);
    this.#doubt(fileRows.map(({ id }) => id));
    await Promise.all(
      replaced.length === 0
        ? [chunks.append(chunkRows), files.append(fileRows)]
        : [chunks.replace(oneOf('source', replaced), chunkRows), files.upsert(fileRows)],
    );
    for (const { id, hash, chunks, imports } of fileRows) this.files.set(id, { hash, chunks, imports });
    if (fileRows.length > 0) this.#importers = undefined;
  }

  async remove(sources: string[]): Promise<void> {
    for (let start = 0; start < sources.length; start += REMOVALS_PER_COMMIT) {
      const some = sources.slice(start, start + REMOVALS_PER_COMMIT);
      this.#doubt(some);
      await this.tables.chunks.delete(oneOf('source', some));
      await this.tables.files.delete(oneOf('id', some));
      for (const source of some) this.files.delete(source);
      this.#importers = undefined;
    }
  }

  /** Marks every file to be read and stored again. */
  doubtAll(): void {
    this.#doubt([...this.files.keys()]);
    this.seen.clear();
  }

  /** Marks files as unindexed before a write, so that a write that fails halfway is repeated. */
  #doubt(sources: string[]): void {
    for (const source of sources) {
      this.files.set(source, { chunks: this.files.get(source)?.chunks ?? 0 });
      this.seen.delete(source);
    }
  }
}
