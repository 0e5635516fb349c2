import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Agent } from '../../core/agents/agent.ts';
import type { Caller } from '../../core/pipeline/call.ts';
import { Archive } from './archive.ts';
import type { MemoryDependencies } from './dependencies.ts';
import { KnownProjects } from './known-projects.ts';
import { toRow } from './records.ts';
import { type Repository, repositoryOf } from './repository.ts';
import type { Kind, Rows } from './tables.ts';

/** An agent that never disconnects starts a new conversation after a pause this long. */
const CONVERSATION_GAP_MS = 4 * 3_600_000;

/** What the server's tools share. */
export class MemoryCore extends EventEmitter<{ changed: [] }> {
  readonly host: MemoryDependencies;
  readonly projects: KnownProjects;
  readonly #archives = new Map<string, Archive>();
  readonly #chosen = new Map<string, Archive>();
  readonly #sessions = new WeakMap<Agent, { id: string; usedAt: number }>();
  readonly #checkouts = new Map<string, string>();
  #sequence = 0;
  #changes = 0;

  constructor(host: MemoryDependencies) {
    super();
    this.host = host;
    this.projects = new KnownProjects(host.home, host.log);
    host.agents.on('disconnected', (agent) => this.#sessions.delete(agent));
    host.settings.on('changed', () => this.#chosen.clear());
  }

  /** Counts the writes, so that a view can tell when to load again. */
  get changes(): number {
    return this.#changes;
  }

  async archiveOf({ project }: Pick<Caller, 'project'>): Promise<Archive> {
    const repository = repositoryOf(project);
    const key = [repository.folder, repository.origin, repository.chosenName].join('\n');
    const archive = this.#chosen.get(key) ?? (await this.#choose(repository));
    this.#chosen.set(key, archive);
    this.#checkouts.set(archive.name, repository.checkout);
    return archive;
  }

  sessionOf({ agent }: Caller): string {
    const known = this.#sessions.get(agent);
    const id = known && Date.now() - known.usedAt < CONVERSATION_GAP_MS ? known.id : randomUUID();
    this.#sessions.set(agent, { id, usedAt: Date.now() });
    return id;
  }

  /**
   * Returns a function that masks a record's secrets and converts it to a row. Rows are numbered in
   * call order.
   */
  rowMaker({ project }: Caller) {
    const { worktree } = repositoryOf(project);
    return <Name extends Kind>(kind: Name, record: unknown, sequence = ++this.#sequence): Rows[Name] =>
      toRow(kind, this.host.secrets.mask(record), { worktree, sequence });
  }

  /**
   * Clones share the archive named after their origin. A repository that saved memories before it
   * had an origin keeps its own archive.
   */
  async #choose({ folder, origin = folder, chosenName }: Repository): Promise<Archive> {
    if (chosenName) return this.#archiveNamed(chosenName);
    const byFolder = this.#archiveNamed(folder);
    return origin === folder || (await byFolder.exists('memories')) ? byFolder : this.#archiveNamed(origin);
  }

  #archiveNamed(name: string): Archive {
    const archive =
      this.#archives.get(name) ?? new Archive(name, this.host.storage, () => this.#noteChange(name));
    this.#archives.set(name, archive);
    return archive;
  }

  #noteChange(name: string): void {
    const checkout = this.#checkouts.get(name);
    if (checkout) this.projects.add(checkout);
    this.#changes++;
    this.emit('changed');
  }
}
