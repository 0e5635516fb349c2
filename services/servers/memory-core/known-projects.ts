import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { Logger } from 'pino';
import { z } from 'zod';
import { tryParseJson } from '../../base/json/json.ts';

const MAX_PROJECTS = 100;
const fileSchema = z.object({ version: z.literal(1), folders: z.array(z.string()) });

/** The folders that have saved memories, for the window to offer. Losing this list loses no memory. */
export class KnownProjects {
  readonly #path: string;
  readonly #log: Logger;
  #folders?: string[];

  constructor(home: string, log: Logger) {
    this.#path = join(home, 'memory-projects.json');
    this.#log = log;
  }

  /** Newest first. */
  list(): string[] {
    return this.#read().filter((folder) => existsSync(folder));
  }

  add(folder: string): void {
    try {
      if (this.#read().includes(folder)) return;
      this.#folders = [folder, ...this.list()].slice(0, MAX_PROJECTS);
      writeFileSync(this.#path, JSON.stringify({ version: 1, folders: this.#folders }), { fsync: false });
    } catch (error) {
      this.#log.warn({ err: error }, 'The list of projects with memories could not be saved');
    }
  }

  #read(): string[] {
    if (this.#folders) return this.#folders;
    const stored = existsSync(this.#path) ? tryParseJson(readFileSync(this.#path, 'utf8')) : undefined;
    return (this.#folders = fileSchema.safeParse(stored).data?.folders ?? []);
  }
}
