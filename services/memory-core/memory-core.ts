import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Agent } from '../agents/agent.ts';
import type { HostContext } from '../host/context.ts';
import type { Caller } from '../pipeline/call.ts';
import { Archive } from './archive.ts';
import { toRow } from './records.ts';
import { repositoryOf } from './repository.ts';
import type { Kind, Rows } from './tables.ts';

/** An agent that never disconnects starts a new conversation after a pause this long. */
const CONVERSATION_GAP_MS = 4 * 3_600_000;

/** What the server's tools share. */
export class MemoryCore extends EventEmitter<{ changed: [] }> {
  readonly host: HostContext;
  readonly #archives = new Map<string, Archive>();
  readonly #chosen = new Map<string, Archive>();
  readonly #sessions = new WeakMap<Agent, { id: string; usedAt: number }>();
  #sequence = 0;

  constructor(host: HostContext) {
    super();
    this.host = host;
    host.agents.on('disconnected', (agent) => this.#sessions.delete(agent));
    host.settings.on('changed', () => this.#chosen.clear());
  }

  /** Clones share by their origin, but memories from before there was an origin stay in use. */
  async archiveOf({ project }: Caller): Promise<Archive> {
    const { folder, origin = folder, chosenName } = repositoryOf(project);
    if (chosenName) return this.#archiveNamed(chosenName);
    const key = `${folder}\n${origin}`;
    const byFolder = this.#archiveNamed(folder);
    const archive =
      this.#chosen.get(key) ??
      (origin === folder || (await byFolder.exists('memories')) ? byFolder : this.#archiveNamed(origin));
    this.#chosen.set(key, archive);
    return archive;
  }

  sessionOf({ agent }: Caller): string {
    const known = this.#sessions.get(agent);
    const id = known && Date.now() - known.usedAt < CONVERSATION_GAP_MS ? known.id : randomUUID();
    this.#sessions.set(agent, { id, usedAt: Date.now() });
    return id;
  }

  /** Makes rows of records, with their secrets masked. They keep the order in which they are made. */
  rowMaker({ project }: Caller) {
    const { worktree } = repositoryOf(project);
    return <Name extends Kind>(kind: Name, record: unknown, sequence = ++this.#sequence): Rows[Name] =>
      toRow(kind, this.host.secrets.mask(record), { worktree, sequence });
  }

  #archiveNamed(name: string): Archive {
    const archive =
      this.#archives.get(name) ?? new Archive(name, this.host.storage, () => this.emit('changed'));
    this.#archives.set(name, archive);
    return archive;
  }
}
