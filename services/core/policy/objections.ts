import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { z } from 'zod';
import { StateFile } from '../../base/files/state-file.ts';
import { isRecord } from '../../base/json/json.ts';
import type { Grant } from '../settings/policy-settings.ts';

const MAX_OBJECTIONS = 1000;

const fileSchema = z.object({ version: z.literal(1), calls: z.array(z.string()) });

/**
 * Identifies a call by what it would do. The page, the session and the size of the reply are left
 * out, so a retry after a reload gets the same fingerprint.
 */
export function fingerprintOf({ agent, tool, effect, app }: Grant, args: Record<string, unknown>): string {
  const { sessionId, pageId, detail, ...rest } = args;
  const withSortedKeys = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const text = JSON.stringify([agent, tool, effect, app, rest], withSortedKeys);
  return createHash('sha256').update(text).digest('base64url');
}

/**
 * The fingerprints of the calls that the person has denied or edited. No grant covers such a call
 * until the person approves it. Objections survive a restart, because grants do.
 */
export class Objections {
  readonly #file: StateFile<z.infer<typeof fileSchema>>;
  readonly #log: Logger;
  #calls: string[] = [];

  constructor(home: string, log: Logger) {
    this.#file = new StateFile(join(home, 'objections.json'), fileSchema);
    this.#log = log;
    try {
      this.#calls = this.#file.read()?.calls ?? [];
    } catch (error) {
      log.error({ err: error }, `${this.#file.path} cannot be read, so earlier denials are forgotten`);
    }
  }

  has(fingerprint: string): boolean {
    return this.#calls.includes(fingerprint);
  }

  /** A call that is turned down again becomes the newest, and so the last to be forgotten. */
  add(fingerprint: string): void {
    if (this.#calls.at(-1) === fingerprint) return;
    const others = this.#calls.filter((other) => other !== fingerprint);
    this.#save([...others, fingerprint].slice(-MAX_OBJECTIONS));
  }

  withdraw(fingerprint: string): void {
    if (this.has(fingerprint)) this.#save(this.#calls.filter((other) => other !== fingerprint));
  }

  #save(calls: string[]): void {
    this.#calls = calls;
    try {
      this.#file.write({ version: 1, calls });
    } catch (error) {
      // The error is only logged, because the person's decision must reach the agent even if the
      // disk is full.
      this.#log.error({ err: error }, `${this.#file.path} could not be written`);
    }
  }
}
