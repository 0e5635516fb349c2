import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { z } from 'zod';
import { ToolError } from '../pipeline/tool-error.ts';
import { tryParseJson } from '../support/json.ts';

const fileSchema = z.object({
  version: z.literal(1),
  hostToken: z.string().min(1),
  clients: z.array(z.object({ name: z.string(), token: z.string().min(1) })),
});

type Stored = z.infer<typeof fileSchema>;

/** Whose token a request carries: the host's own, or that of the client with this name. */
export interface Bearer {
  client?: string;
}

/** Tokens outlive a restart, since clients keep them in their configuration. */
export class Credentials {
  readonly #path: string;
  readonly #stored: Stored;

  constructor(home: string) {
    this.#path = join(home, 'credentials.json');
    this.#stored = existsSync(this.#path) ? this.#read() : { version: 1, hostToken: newToken(), clients: [] };
    this.#write();
  }

  get hostToken(): string {
    return this.#stored.hostToken;
  }

  clientNames(): string[] {
    return this.#stored.clients.map(({ name }) => name);
  }

  /** The client's own token, made on first use. */
  issue(name: string): string {
    const known = this.#stored.clients.find((client) => client.name === name);
    if (known) return known.token;
    const token = newToken();
    this.#stored.clients.push({ name, token });
    this.#write();
    return token;
  }

  revoke(name: string): void {
    this.#stored.clients = this.#stored.clients.filter((client) => client.name !== name);
    this.#write();
  }

  identify(token: string): Bearer | undefined {
    if (isSameSecret(token, this.hostToken)) return {};
    const client = this.#stored.clients.find((candidate) => isSameSecret(token, candidate.token));
    return client && { client: client.name };
  }

  #read(): Stored {
    const parsed = fileSchema.safeParse(tryParseJson(readFileSync(this.#path, 'utf8')));
    if (parsed.success) return parsed.data;
    throw new ToolError(
      'UNAVAILABLE',
      `${this.#path} is damaged, or from a newer Sightline.`,
      'Delete it to get new tokens, and connect your agents again.',
    );
  }

  #write(): void {
    writeFileSync(this.#path, `${JSON.stringify(this.#stored, null, 2)}\n`, { mode: 0o600 });
  }
}

function newToken(): string {
  return `sl_${randomBytes(24).toString('base64url')}`;
}

function isSameSecret(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
