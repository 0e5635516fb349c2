import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { linesBackwards } from './lines-backwards.ts';

/** Where a line is, in bytes. */
export interface Position {
  file: number;
  offset: number;
  length: number;
}

export interface Rotation {
  maxBytes: number;
  maxFiles: number;
}

/**
 * Append-only lines in numbered files: `journal.jsonl` is kept as `journal-000001.jsonl` and so on.
 * No file is ever renamed, so a reader is safe while a writer rotates.
 */
export class RotatingFile {
  readonly #folder: string;
  readonly #stem: string;
  readonly #extension: string;
  readonly #rotation: Rotation;
  #number: number;
  #open?: { descriptor: number; bytes: number };

  constructor(path: string, rotation: Rotation) {
    this.#folder = dirname(path);
    this.#extension = extname(path);
    this.#stem = basename(path, this.#extension);
    this.#rotation = rotation;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#number = this.#numbersNewestFirst()[0] ?? 1;
  }

  get folder(): string {
    return this.#folder;
  }

  /**
   * Appends whole lines. The operating system has them when this returns, and a failure writes none
   * of them.
   */
  append(lines: string): void {
    // Writing to a file that someone has deleted would succeed, and keep nothing.
    if (this.#open && fstatSync(this.#open.descriptor).nlink === 0) this.close();
    if (this.#open && this.#open.bytes >= this.#rotation.maxBytes) this.#rotate();
    const file = (this.#open ??= this.#openNewest());
    try {
      appendFileSync(file.descriptor, lines);
      file.bytes += Buffer.byteLength(lines);
    } catch (error) {
      try {
        ftruncateSync(file.descriptor, file.bytes);
      } catch {
        // When the file is next opened, `#openNewest` ends the partial line with a newline.
      }
      this.close();
      throw error;
    }
  }

  /**
   * Yields lines newest first, starting just before `from`. A line that a crash cut short is
   * yielded as it is.
   */
  async *readBackwards(from?: Position): AsyncGenerator<{ line: string; position: Position }, void> {
    for (const file of this.#numbersNewestFirst()) {
      if (from && file > from.file) continue;
      const end = file === from?.file ? from.offset : undefined;
      for await (const { line, ...span } of linesBackwards(this.#pathOf(file), end)) {
        yield { line, position: { file, ...span } };
      }
    }
  }

  close(): void {
    if (this.#open) closeSync(this.#open.descriptor);
    this.#open = undefined;
  }

  #openNewest(): { descriptor: number; bytes: number } {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const descriptor = openSync(this.#pathOf(this.#number), 'a+', 0o600);
    try {
      const { size } = fstatSync(descriptor);
      const lastByte = Buffer.from('\n');
      if (size > 0) readSync(descriptor, lastByte, 0, 1, size - 1);
      if (lastByte.toString() !== '\n') appendFileSync(descriptor, '\n');
      return { descriptor, bytes: fstatSync(descriptor).size };
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  #rotate(): void {
    this.close();
    this.#number++;
    for (const old of this.#numbersNewestFirst().slice(this.#rotation.maxFiles - 1)) {
      rmSync(this.#pathOf(old), { force: true });
    }
  }

  #numbersNewestFirst(): number[] {
    return (existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      .filter((name) => name.startsWith(`${this.#stem}-`) && name.endsWith(this.#extension))
      .map((name) => Number(name.slice(this.#stem.length + 1, -this.#extension.length)))
      .filter(Number.isInteger)
      .sort((a, b) => b - a);
  }

  #pathOf(number: number): string {
    return join(this.#folder, `${this.#stem}-${String(number).padStart(6, '0')}${this.#extension}`);
  }
}
