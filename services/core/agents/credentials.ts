import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { z } from 'zod';
import { tryParseJson } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';

const fileSchema = z.object({
  version: z.literal(1),
  hostToken: z.string().min(1),
  /** A client with no token has been revoked. */
  clients: z.array(z.object({ name: z.string(), token: z.string().min(1).optional() })),
});

type Stored = z.infer<typeof fileSchema>;

/** Whose token a request carries: the host's own, or that of the client with this name. */
export interface Bearer {
  client?: string;
}

/**
 * The tokens of the host and its clients. They outlive a restart, because clients keep them in
 * their configuration.
 */
export class Credentials extends EventEmitter<{ revoked: [name: string] }> {
  readonly #path: string;
  readonly #givenToken?: string;
  #cached?: { stamp: string; stored: Stored };

  /** If `givenToken` is set, it replaces the stored host token for this run, and is not saved. */
  constructor(home: string, givenToken?: string) {
    super();
    this.#givenToken = givenToken;
    this.#path = join(home, 'credentials.json');
  }

  get hostToken(): string {
    return this.#givenToken ?? this.#read().hostToken;
  }

  clients(): { name: string; revoked: boolean }[] {
    return this.#read().clients.map(({ name, token }) => ({ name, revoked: token === undefined }));
  }

  isRevoked(name: string): boolean {
    return this.clients().some((client) => client.name === name && client.revoked);
  }

  /** Returns the client's own token, and makes a new one on first use or after a revocation. */
  issue(name: string): string {
    const token = this.#read().clients.find((client) => client.name === name)?.token ?? newToken();
    this.#setClient(name, token);
    return token;
  }

  /**
   * Revokes the client's token. A shim holds no token of its own, so one that gives this name is
   * refused too.
   */
  revoke(name: string): void {
    this.#setClient(name, undefined);
    this.emit('revoked', name);
  }

  identify(token: string): Bearer | undefined {
    if (isSameSecret(token, this.hostToken)) return {};
    const client = this.#read().clients.find(
      (candidate) => candidate.token && isSameSecret(token, candidate.token),
    );
    return client && { client: client.name };
  }

  #setClient(name: string, token: string | undefined): void {
    const stored = this.#read();
    this.#write({
      ...stored,
      clients: [...stored.clients.filter((other) => other.name !== name), { name, token }],
    });
  }

  /** `sightline install` writes the file from another process while the host runs. */
  #read(): Stored {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    if (!stats)
      return this.#write(this.#cached?.stored ?? { version: 1, hostToken: newToken(), clients: [] });

    const stamp = `${stats.ino} ${stats.mtimeMs} ${stats.size}`;
    if (this.#cached?.stamp !== stamp) {
      const parsed = fileSchema.safeParse(tryParseJson(readFileSync(this.#path, 'utf8')));
      if (!parsed.success) {
        const hint = 'Delete it to get new tokens, and connect your agents again.';
        throw new ToolError('UNAVAILABLE', `${this.#path} is damaged, or from a newer Sightline.`, hint);
      }
      this.#cached = { stamp, stored: parsed.data };
    }
    return this.#cached.stored;
  }

  #write(stored: Stored): Stored {
    writeFileSync(this.#path, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
    return stored;
  }
}

function newToken(): string {
  return `sl_${randomBytes(24).toString('base64url')}`;
}

function isSameSecret(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
