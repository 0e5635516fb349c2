import { messageOf } from '../../base/errors.ts';

/** Each commit leaves a fragment that slows down every later read and write. */
const MAX_COMMITS = 32;
const MIN_IDLE_MS = 3000;
const MAX_IDLE_MS = 600_000;
/** Compaction rewrites a whole table, so a large one waits for a longer pause. */
const IDLE_PER_WORK = 50;

/** Decides when a table is compacted: after a run of commits, or once writing pauses. */
export class Upkeep {
  readonly #compact: () => Promise<void>;
  #commits = 0;
  #timer?: NodeJS.Timeout;
  #idleMs = MIN_IDLE_MS;
  #stopped = false;
  /** Set during a bulk load, which compacts once at its end. */
  held = false;
  /** Why the last compaction failed, until one succeeds. */
  failure?: string;

  constructor(compact: () => Promise<void>) {
    this.#compact = compact;
  }

  noteCommit(): void {
    clearTimeout(this.#timer);
    if (this.#stopped || this.held) return;
    const run = (): void => void this.run().catch(() => undefined);
    if (++this.#commits >= MAX_COMMITS) run();
    else this.#timer = setTimeout(run, this.#idleMs).unref();
  }

  async run(): Promise<void> {
    clearTimeout(this.#timer);
    this.#commits = 0;
    try {
      const start = performance.now();
      await this.#compact();
      const took = performance.now() - start;
      this.#idleMs = Math.min(MAX_IDLE_MS, Math.max(MIN_IDLE_MS, took * IDLE_PER_WORK));
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
      throw error;
    }
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
