import { messageOf } from '../support/errors.ts';

/** Each commit leaves a fragment that every later read and write pays for. */
const MAX_COMMITS = 32;
const IDLE_MS = 3000;

/** Decides when a table is compacted: after a run of commits, or once writing pauses. */
export class Upkeep {
  readonly #compact: () => Promise<void>;
  #commits = 0;
  #timer?: NodeJS.Timeout;
  #stopped = false;
  /** Why the last compaction failed, until one succeeds. */
  failure?: string;

  constructor(compact: () => Promise<void>) {
    this.#compact = compact;
  }

  noteCommit(): void {
    clearTimeout(this.#timer);
    if (this.#stopped) return;
    const run = (): void => void this.run().catch(() => undefined);
    if (++this.#commits >= MAX_COMMITS) run();
    else this.#timer = setTimeout(run, IDLE_MS).unref();
  }

  async run(): Promise<void> {
    clearTimeout(this.#timer);
    this.#commits = 0;
    try {
      await this.#compact();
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
