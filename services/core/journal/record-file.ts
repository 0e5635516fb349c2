import { EventEmitter } from 'node:events';
import { messageOf } from '../../base/errors.ts';
import { type Position, RotatingFile, type Rotation } from '../../base/files/rotating-file.ts';
import { plural } from '../../base/text/text.ts';

const MAX_HELD_CHARACTERS = 16 * 1024 * 1024;
const RETRY_MS = 1000;
/** The file number given to lines that are held in memory. They are newer than the lines of any file. */
const HELD = Number.MAX_SAFE_INTEGER;

/**
 * An append-only log file. While the disk refuses writes, lines wait in memory, and they are
 * written when it has room again.
 */
export class RecordFile extends EventEmitter<{ health: [] }> {
  readonly #name: string;
  readonly #file: RotatingFile;
  #held: string[] = [];
  #heldCharacters = 0;
  #dropped = 0;
  #failure?: string;
  #retry?: NodeJS.Timeout;

  /** `name` is what a person calls the record, such as "The journal". */
  constructor(name: string, path: string, rotation: Rotation) {
    super();
    this.#name = name;
    this.#file = new RotatingFile(path, rotation);
  }

  get isFull(): boolean {
    return this.#failure !== undefined && this.#heldCharacters >= MAX_HELD_CHARACTERS;
  }

  /** Describes the write failure, or is undefined while every line is on disk. */
  get problem(): string | undefined {
    if (this.#failure === undefined) return undefined;
    const dropped = this.#dropped > 0 ? ` Another ${this.#dropped} found no room there, and are lost.` : '';
    return (
      `${this.#name} cannot be written (${this.#failure}). Sightline holds ` +
      `${plural(this.#held.length, 'entry', 'entries')} in memory, and loses them if it stops.${dropped} ` +
      `Free some disk space, or correct the permissions of ${this.#file.folder}.`
    );
  }

  /**
   * A line marked `mustKeep` is held even past the memory limit, so the caller must stop producing
   * such lines once `isFull` is true.
   */
  append(lines: { text: string; mustKeep?: boolean }[]): void {
    for (const { text, mustKeep } of lines) {
      if (this.isFull && !mustKeep) this.#dropped++;
      else {
        this.#held.push(text);
        this.#heldCharacters += text.length;
      }
    }
    this.flush();
  }

  flush(): void {
    if (this.#held.length === 0) return;
    const before = this.problem;
    clearTimeout(this.#retry);
    try {
      // After a failure, one line is tried first, so that a retry on a disk that is still full is cheap.
      if (this.#failure !== undefined) this.#write(1);
      this.#write(this.#held.length);
      this.#failure = undefined;
      this.#dropped = 0;
    } catch (error) {
      this.#failure = messageOf(error);
      this.#retry = setTimeout(() => this.flush(), RETRY_MS).unref();
    }
    if ((before ?? this.problem) !== undefined) this.emit('health');
  }

  /** Yields lines newest first, starting just before `from`. */
  async *readBackwards(from?: Position): AsyncGenerator<{ line: string; position: Position }, void> {
    const startsInMemory = !from || from.file === HELD;
    const held = startsInMemory ? this.#held.slice(0, from?.offset) : [];
    for (const [offset, line] of [...held.entries()].reverse())
      yield { line, position: { file: HELD, offset, length: 1 } };
    yield* this.#file.readBackwards(startsInMemory ? undefined : from);
  }

  close(): void {
    this.flush();
    clearTimeout(this.#retry);
    this.#file.close();
  }

  #write(count: number): void {
    const lines = this.#held.slice(0, count);
    this.#file.append(lines.map((line) => `${line}\n`).join(''));
    this.#held = this.#held.slice(count);
    for (const { length } of lines) this.#heldCharacters -= length;
  }
}
