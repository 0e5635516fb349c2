import { randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import type { Transfer } from './backend.ts';

const MEGABYTE = 1024 * 1024;
const MAX_FILE_BYTES = 200 * MEGABYTE;
const MAX_FOLDER_BYTES = 1024 * MEGABYTE;
const MAX_KEPT = 200;
const MAX_RUNNING = 50;
const TIMEOUT_MS = 10 * 60_000;
/** At four bytes each, a name of this many characters still fits every file system. */
const MAX_STEM_LENGTH = 50;

/** The folders of the downloads that are under way, which must not be cleared away. */
const running = new Set<string>();

/** One file that a page downloads. It has a folder of its own, so that it keeps its name and replaces no other. */
export class Download {
  readonly name: string;
  /** Never rejects. */
  readonly ended: Promise<void>;
  readonly #path: string;
  #bytes = 0;
  #failure?: string;
  isRunning = true;

  constructor(home: string, transfer: Transfer) {
    const folder = `${Date.now().toString(36)}${randomBytes(2).toString('hex')}`;
    this.name = safeName(transfer.suggestedName);
    this.#path = join(home, 'downloads', folder, this.name);
    this.ended = this.#receive(transfer);
  }

  describe(): { name: string; path?: string; bytes?: number; running?: boolean; failure?: string } {
    const { name, isRunning } = this;
    if (this.#failure) return { name, failure: this.#failure };
    return { name, path: this.#path, bytes: this.#bytes, running: isRunning || undefined };
  }

  async #receive(transfer: Transfer): Promise<void> {
    const folder = dirname(this.#path);
    const refuse = (why: string): void => {
      this.#failure ??= why;
      transfer.cancel();
    };
    const checkSize = (bytes: number): void => {
      if (bytes > MAX_FILE_BYTES) refuse(`It is over the limit of ${MAX_FILE_BYTES / MEGABYTE} MB.`);
    };
    const timer = setTimeout(refuse, TIMEOUT_MS, `It took over ${TIMEOUT_MS / 60_000} minutes.`).unref();
    try {
      const saving = transfer.saveAs(this.#path, (received, total) => {
        this.#bytes = received;
        checkSize(Math.max(received, total));
      });
      if (running.add(folder).size > MAX_RUNNING) refuse(`${MAX_RUNNING} other downloads are under way.`);
      await saving;
      this.#bytes = (await stat(this.#path)).size;
    } catch (error) {
      this.#failure ??= messageOf(error);
    }
    clearTimeout(timer);
    // What cannot be removed now is tried again after the next download.
    await (this.#failure ? rm(folder, { recursive: true, force: true }) : prune(dirname(folder))).catch(
      () => undefined,
    );
    running.delete(folder);
    this.isRunning = false;
  }
}

/**
 * Sanitizes the name that the page chose, so that it is not a path, a hidden file or a Windows
 * device, and has no control characters.
 */
function safeName(suggested: string): string {
  const clean = suggested.replace(/[\p{C}<>:"/\\|?*]/gu, '_').replace(/^[\s.]+/, '');
  const extension = /^\.\w{1,16}$/.test(extname(clean)) ? extname(clean) : '';
  const characters = Array.from(clean.slice(0, clean.length - extension.length));
  const stem = characters.slice(0, Buffer.byteLength(clean) > 200 ? MAX_STEM_LENGTH : undefined).join('');
  const name = (stem || 'download') + extension;
  return name.replace(/^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))|[\s.]$/gi, '_');
}

/** Keeps the newest downloads, whose folders sort last. */
async function prune(root: string): Promise<void> {
  let [count, bytes] = [0, 0];
  for (const name of (await readdir(root)).sort().reverse()) {
    const folder = join(root, name);
    for (const file of await readdir(folder).catch(() => [])) bytes += (await stat(join(folder, file))).size;
    if ((++count > MAX_KEPT || bytes > MAX_FOLDER_BYTES) && !running.has(folder))
      await rm(folder, { recursive: true, force: true });
  }
}
