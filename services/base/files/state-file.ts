import { existsSync, readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import type { z } from 'zod';

/** A small JSON file that the host alone writes, and always as a whole. */
export class StateFile<State> {
  readonly path: string;
  readonly #schema: z.ZodType<State>;

  constructor(path: string, schema: z.ZodType<State>) {
    this.path = path;
    this.#schema = schema;
  }

  /** Returns undefined if there is no file yet, and throws if the file is damaged. */
  read(): State | undefined {
    if (!existsSync(this.path)) return undefined;
    return this.#schema.parse(JSON.parse(readFileSync(this.path, 'utf8')));
  }

  write(state: State): void {
    writeFileSync(this.path, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 });
  }
}
