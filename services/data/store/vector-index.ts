import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import { plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Embedder } from '../models/embedder.ts';
import type { Database } from './database.ts';
import type { CollectionSpec, Keyed, Scored } from './spec.ts';
import { type Filter, oneOf } from './sql.ts';
import type { StoredTable } from './stored-table.ts';
import { type Digested, VectorTable } from './vector-table.ts';

const BATCH = 64;
/** The delay before embedding starts, so that separate writes share one commit. */
const GATHER_MS = 250;
/** Before any vector exists, a search waits for a backlog of at most this many rows. */
const FIRST_BACKLOG = 8 * BATCH;
const RETRY_MS = 30_000;
/** How long a search waits for the model or a short backlog before it goes on without them. */
const PATIENCE_MS = 8000;

export interface MeaningMatch {
  /** Best first, by cosine similarity. */
  hits: Scored[];
  mode: 'hybrid' | 'keyword';
  note?: string;
}

type Embedded<Row extends Keyed> = Required<Pick<CollectionSpec<Row>, 'name' | 'columns' | 'embed'>>;

/** Keeps a collection's vectors in step with its text, which is always saved first. */
export class VectorIndex<Row extends Keyed> {
  readonly #spec: Embedded<Row>;
  readonly #texts: StoredTable<Row & Digested>;
  readonly #vectors: VectorTable;
  readonly #embedder: Embedder;
  readonly #steps = pLimit(1);
  readonly #events = new EventEmitter<{ rested: [] }>().setMaxListeners(0);
  readonly #closing = new AbortController();
  readonly #stale = new Set<string>();
  /** The rows whose text the model refuses, with its reason. Each is tried again when it is next marked stale. */
  readonly #refused = new Map<string, string>();
  #inHand = 0;
  #isWorking = false;
  #isHeld = false;
  #timer?: NodeJS.Timeout;
  #failure?: ToolError;

  constructor(
    spec: Embedded<Row>,
    texts: StoredTable<Row & Digested>,
    database: Database,
    embedder: Embedder,
  ) {
    const filters = Object.fromEntries((spec.embed.filters ?? []).map((name) => [name, spec.columns[name]]));
    this.#spec = spec;
    this.#texts = texts;
    this.#embedder = embedder;
    this.#vectors = new VectorTable(database, spec.name, embedder, filters);
  }

  get pending(): number {
    return this.#stale.size + this.#inHand;
  }

  get tableName(): string {
    return this.#vectors.name;
  }

  get refused(): number {
    return this.#refused.size;
  }

  get problems(): string[] {
    const failure = this.#failure;
    const own = failure ? [`Embedding failed. ${failure.message} ${failure.hint}`] : [];
    const [[id, reason] = []] = this.#refused;
    if (id !== undefined) {
      const texts = `${plural(this.refused, 'text')} of ${this.#spec.name}, such as "${id}"`;
      own.push(`The model refuses to embed ${texts}. Only keywords find those. ${reason}`);
    }
    return [...own, ...(this.#vectors.table?.problems ?? [])];
  }

  /**
   * Marks the rows whose vectors are missing or outdated, as after a crash or a change of model. If
   * the vector table is damaged, the failure is recorded and keyword search still works.
   */
  async reconcile(): Promise<void> {
    try {
      await this.#steps(() => this.#vectors.openIfPresent());
      const digests = await this.#storedDigests();
      const texts = await this.#texts.select({ columns: ['id', 'digest'] });
      for (const { id, digest } of texts) {
        if (digests.get(id) === digest) digests.delete(id);
        else digests.set(id, '');
      }
      this.markStale(digests.keys());
    } catch (error) {
      this.#failure = ToolError.from(error);
    }
  }

  markStale(ids: Iterable<string>): void {
    for (const id of ids) {
      this.#stale.add(id);
      this.#refused.delete(id);
    }
    if (this.#stale.size > 0 && !this.#isHeld) this.#workIn(this.#failure ? RETRY_MS : GATHER_MS);
  }

  /**
   * While held, new rows are marked stale but not embedded, unless `search` or `finished` is
   * called.
   */
  hold(held: boolean): void {
    this.#isHeld = held;
    this.markStale([]);
  }

  /** Resolves when nothing is pending, and rejects if embedding fails. */
  async finished(signal?: AbortSignal): Promise<void> {
    if (this.pending === 0) return;
    const rested = once(this.#events, 'rested', { signal });
    void this.#work();
    await rested;
    if (this.#failure) throw this.#failure;
  }

  async search(query: string, options: { where?: Filter; limit: number }): Promise<MeaningMatch> {
    const isDownloading = this.#embedder.status.state === 'downloading';
    const signal = AbortSignal.timeout(isDownloading ? 0 : PATIENCE_MS);
    try {
      const embedding = await this.#embedder.embed([query], { purpose: 'query', signal });
      const [vector] = embedding.vectors;
      if (!vector)
        throw new ToolError('UNAVAILABLE', 'The model refuses the query.', embedding.refusal ?? '');
      this.#vectors.check(embedding);
      // Waiting for a short backlog lets the search find what was just saved. The note reports a
      // failure.
      if (this.pending <= (this.#vectors.table ? BATCH : FIRST_BACKLOG))
        await this.finished(signal).catch(() => undefined);
      else void this.#work();
      const hits = await this.#vectors.table?.nearest(vector, options);
      if (!hits && this.#failure) throw this.#failure;
      const unembedded = this.pending + this.refused;
      const note = `${plural(unembedded, 'text')} not embedded yet can be found by keywords only.`;
      return { hits: hits ?? [], mode: 'hybrid', ...(unembedded > 0 && { note }) };
    } catch (error) {
      const { message, hint } = signal.aborted ? this.#notReady() : ToolError.from(error);
      return { hits: [], mode: 'keyword', note: `Keyword search only. ${message} ${hint}` };
    }
  }

  async vectorsOf(ids: string[]): Promise<Map<string, Iterable<number>>> {
    const where = oneOf(
      'id',
      ids.filter((id) => !this.#stale.has(id)),
    );
    const rows = (await this.#vectors.table?.select({ where, columns: ['id', 'vector'] })) ?? [];
    return new Map(rows.map(({ id, vector }) => [id, vector]));
  }

  /**
   * Removes the vectors of deleted or rewritten rows from the disk, because a text can be guessed
   * from its vector.
   */
  async scrub(ids: string[]): Promise<void> {
    // The first `markStale` stops a running batch from storing old vectors. The second has new ones
    // made.
    this.markStale(ids);
    await this.#steps(async () => {
      await this.#vectors.table?.delete(oneOf('id', ids));
      await this.#vectors.table?.scrub();
    });
    this.markStale(ids);
  }

  async startOver(): Promise<void> {
    await this.#steps(() => this.#vectors.drop());
    this.#failure = undefined;
    await this.reconcile();
  }

  async optimize(): Promise<void> {
    await this.#vectors.table?.optimize();
  }

  async close(): Promise<void> {
    this.#closing.abort(new ToolError('CANCELLED', 'The store was closed.', 'Call again.'));
    clearTimeout(this.#timer);
    await this.#steps(() => this.#vectors.table?.close());
  }

  #notReady(): { message: string; hint: string } {
    const { state, progress } = this.#embedder.status;
    const message = state === 'downloading' ? `is ${progress ?? 0}% downloaded` : 'has not answered yet';
    return { message: `The embedding model ${message}.`, hint: 'Search again later.' };
  }

  #workIn(delay: number): void {
    if (!this.#closing.signal.aborted) this.#timer ??= setTimeout(() => void this.#work(), delay).unref();
  }

  async #work(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isWorking || this.pending === 0) return;
    this.#isWorking = true;
    try {
      while (this.#stale.size > 0) await this.#refreshBatch();
    } catch (error) {
      this.#failure = ToolError.from(error);
      this.#workIn(RETRY_MS);
    }
    this.#isWorking = false;
    this.#events.emit('rested');
  }

  async #refreshBatch(): Promise<void> {
    const ids: string[] = [];
    for (const id of this.#stale) if (ids.push(id) === BATCH) break;
    // The ids are removed first, so that a write during the batch marks its row stale again.
    for (const id of ids) this.#stale.delete(id);
    this.#inHand = ids.length;
    try {
      await this.#refresh(ids);
      this.#failure = undefined;
    } catch (error) {
      for (const id of ids) this.#stale.add(id);
      throw error;
    } finally {
      this.#inHand = 0;
    }
  }

  async #refresh(ids: string[]): Promise<void> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    const where = oneOf('id', ids);
    const [rows, digests] = await Promise.all([this.#texts.select({ where }), this.#storedDigests(where)]);
    const changed = (rows as (Row & Digested)[]).filter(({ id, digest }) => digests.get(id) !== digest);
    const present = new Set<string>(rows.map(({ id }) => id));
    const gone = [...digests.keys()].filter((id) => !present.has(id));
    const texts = changed.map((row) => this.#spec.embed.text(row));
    const embedding =
      texts.length > 0 ? await this.#embedder.embed(texts, { purpose: 'document', signal }) : undefined;

    await this.#steps(async () => {
      signal.throwIfAborted();
      const answered = changed
        .map((row, index) => ({ ...row, vector: embedding?.vectors[index] }))
        .filter(({ id }) => !this.#stale.has(id));
      const refused = answered.filter(({ vector }) => !vector).map(({ id }) => id);
      // A refused row must not keep the vector of its earlier text.
      const obsolete = [...gone, ...refused.filter((id) => digests.has(id))];
      if (obsolete.length > 0) await this.#vectors.table?.delete(oneOf('id', obsolete));
      for (const id of refused) this.#refused.set(id, embedding?.refusal ?? '');
      const fresh = answered.filter(({ vector }) => vector);
      if (embedding && fresh.length > 0) await (await this.#vectors.tableFor(embedding)).upsert(fresh);
    });
  }

  async #storedDigests(where?: Filter): Promise<Map<string, string>> {
    const rows = (await this.#vectors.table?.select({ where, columns: ['id', 'digest'] })) ?? [];
    return new Map(rows.map(({ id, digest }) => [id, digest]));
  }
}
