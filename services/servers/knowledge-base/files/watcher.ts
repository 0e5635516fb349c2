import { type FSWatcher, watch } from 'node:fs';
import { basename, join, posix, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasCode } from '../../../base/errors.ts';
import type { Listing } from './walk.ts';

/**
 * On Linux a recursive watch would crawl node_modules, so each folder is watched separately there.
 */
const RECURSIVE = process.platform !== 'linux';
/** The system's watches are shared with the person's editor and dev server. */
const MAX_WATCHES = 10_000;

/** Reports changes in the folders of a listing, apart from those to what it ignored. */
export class Watcher {
  readonly #root: string;
  readonly #onChange: (source: string) => void;
  readonly #watches = new Map<string, FSWatcher>();
  #folders = new Set<string>();
  #ignored = new Set<string>();
  /** False when a change could go unseen. */
  complete = false;

  constructor(root: string, onChange: (source: string) => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  /**
   * Watches the listed folders. Returns true if it added a watch, since changes before that were
   * missed.
   */
  async follow({ folders, ignored }: Listing): Promise<boolean> {
    this.#folders = new Set(folders);
    this.#ignored = ignored;
    this.#drop((folder) => !this.#folders.has(folder));
    this.complete = RECURSIVE || folders.length <= MAX_WATCHES;

    let added = 0;
    for (const folder of folders.slice(0, RECURSIVE ? 1 : MAX_WATCHES)) {
      if (this.#watches.has(folder) || !this.#folders.has(folder)) continue;
      try {
        this.#add(folder);
        if (++added % 50 === 0) await nextTurn();
      } catch (error) {
        if (!hasCode(error, 'ENOENT')) this.complete = false;
      }
    }
    return added > 0;
  }

  close(): void {
    this.#folders.clear();
    this.complete = false;
    this.#drop(() => true);
  }

  #add(folder: string): void {
    const watcher = watch(
      join(this.#root, folder),
      { persistent: false, recursive: RECURSIVE },
      (event, name) => {
        const source = folder + (name ?? '').replaceAll(sep, '/');
        // A watch follows a moved or deleted folder, so it would miss a new folder with the same
        // name.
        if (event === 'rename' && this.#watches.has(`${source}/`)) {
          this.#drop((other) => other.startsWith(`${source}/`));
        } else if (event === 'rename' && source === basename(this.#root)) this.#drop(() => true);
        if (this.#matters(source)) this.#onChange(source);
      },
    );
    watcher.on('error', () => {
      this.#drop((other) => other === folder);
      this.#onChange(folder);
    });
    this.#watches.set(folder, watcher);
  }

  #matters(source: string): boolean {
    const parent = posix.dirname(source);
    return !this.#ignored.has(source) && (parent === '.' || this.#folders.has(`${parent}/`));
  }

  #drop(test: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watches) {
      if (!test(folder)) continue;
      watcher.close();
      this.#watches.delete(folder);
    }
  }
}
