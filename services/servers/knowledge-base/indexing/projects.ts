import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { WorkerCalls } from '../../../base/async/worker-calls.ts';
import { realPathOf } from '../../../base/files/real-path.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { CollectionSpec } from '../../../data/store/spec.ts';
import { eq } from '../../../data/store/sql.ts';
import type { KnowledgeBaseDependencies } from '../dependencies.ts';
import { projectRoot } from '../files/project-root.ts';
import { type IndexParts, type IndexStatus, ProjectIndex } from './project-index.ts';
import { dropTables, OWNER } from './tables.ts';

/** Each open project holds watches and a list of its files. */
const MAX_OPEN = 12;
const UNUSED_MS = 60 * 24 * 60 * 60 * 1000;

const REGISTER: CollectionSpec<{ id: string; openedAt: number }> = {
  owner: OWNER,
  name: 'knowledge-projects',
  version: 1,
  columns: { id: 'text', openedAt: 'number' },
};

/** The projects that have an index. */
export class Projects extends EventEmitter<{ changed: [] }> {
  readonly #parts: IndexParts;
  readonly #log: KnowledgeBaseDependencies['log'];
  /** The least recently used comes first. */
  readonly #open = new Map<string, ProjectIndex>();
  /**
   * The projects whose index was deleted. Without this record, the next query would rebuild the
   * index at once.
   */
  readonly #deleted = new Map<string, Promise<unknown>>();
  #housekeeping: Promise<unknown> = Promise.resolve();

  constructor({ storage, home, log, secrets, settings }: KnowledgeBaseDependencies) {
    super();
    this.#parts = { storage, secrets, home: realPathOf(home), indexer: new WorkerCalls('indexer.worker.js') };
    this.#log = log;
    let wasMasking = secrets.isOn;
    settings.on('changed', () => {
      if (secrets.isOn === wasMasking) return;
      wasMasking = secrets.isOn;
      // A failure is kept for the status and for the next query.
      for (const index of this.#open.values()) index.sync({ rereadAll: true }).catch(() => undefined);
    });
  }

  /**
   * Returns a project's index for reading, or undefined if it was deleted and not created again.
   */
  find(project: string): ProjectIndex | undefined {
    const root = this.#rootOf(project);
    return this.#deleted.has(root) ? undefined : this.#use(root);
  }

  /** Returns a project's index, and creates it again if it was deleted. */
  async create(project: string): Promise<ProjectIndex> {
    const root = this.#rootOf(project);
    await Promise.allSettled([this.#deleted.get(root)]);
    this.#deleted.delete(root);
    return this.#use(root);
  }

  /** Deletes a project's index, and returns whether there was one. */
  async delete(project: string): Promise<boolean> {
    const root = this.#rootOf(project);
    const dropping = this.#housekeeping.then(() => this.#drop(root));
    this.#deleted.set(root, dropping);
    return dropping.finally(() => this.emit('changed'));
  }

  /** Returns a project's index only if it is already open. */
  peek(root: string): ProjectIndex | undefined {
    return this.#open.get(root);
  }

  statusOf(project: string): IndexStatus | undefined {
    const root = realPathOf(project);
    if (!this.#deleted.has(root)) return this.peek(root)?.status;
    return { project: root, state: 'deleted', files: 0, chunks: 0, skipped: {} };
  }

  statuses(): IndexStatus[] {
    return [...new Set([...this.#open.keys(), ...this.#deleted.keys()])].flatMap(
      (root) => this.statusOf(root) ?? [],
    );
  }

  /** The most recently opened comes first. */
  async list(): Promise<string[]> {
    const { storage } = this.#parts;
    const readable = storage.isRunning(OWNER) && (await storage.has(REGISTER.name));
    const rows = readable ? await (await storage.open(REGISTER)).select() : [];
    const stored = rows.sort((a, b) => b.openedAt - a.openedAt).map(({ id }) => id);
    return [...new Set([...stored, ...this.#open.keys()])].filter((root) => existsSync(root));
  }

  async close(): Promise<void> {
    const closing = [...this.#open.values()].map((index) => index.close());
    await Promise.all([this.#parts.indexer.close(), ...closing, this.#housekeeping]);
  }

  #rootOf(project: string): string {
    const root = projectRoot(project);
    if (root === this.#parts.home) {
      throw new ToolError('FORBIDDEN', `${root} is Sightline's own folder.`, 'Start the agent in a project.');
    }
    this.#parts.storage.requireRunning(OWNER);
    return root;
  }

  #use(root: string): ProjectIndex {
    const index = this.#open.get(root) ?? this.#start(root);
    this.#open.delete(root);
    this.#open.set(root, index);
    const idle =
      this.#open.size > MAX_OPEN ? [...this.#open.values()].find(({ progress }) => !progress) : undefined;
    if (idle && idle !== index) {
      this.#open.delete(idle.root);
      void idle.close();
    }
    return index;
  }

  #start(root: string): ProjectIndex {
    this.#housekeeping = this.#housekeeping
      .then(() => this.#register(root))
      .catch((error: unknown) => this.#log.warn({ err: error }, 'Could not update the list of indexes'));
    return new ProjectIndex(root, this.#parts).on('changed', () => this.emit('changed'));
  }

  /**
   * Records the project as used, and drops the indexes of projects that are gone or long unused,
   * such as old worktrees.
   */
  async #register(root: string): Promise<void> {
    const register = await this.#parts.storage.open(REGISTER);
    await register.upsert([{ id: root, openedAt: Date.now() }]);
    for (const { id, openedAt } of await register.select()) {
      const forgotten = !this.#open.has(id) && openedAt < Date.now() - UNUSED_MS;
      if (forgotten || !existsSync(id)) await this.#drop(id);
    }
  }

  async #drop(root: string): Promise<boolean> {
    const { storage } = this.#parts;
    const index = this.#open.get(root);
    this.#open.delete(root);
    await index?.close();
    const existed = await dropTables(storage, root);
    // Deleting must work on a damaged store, since it is the way to repair an index.
    await storage.open(REGISTER).then(
      (register) => register.delete(eq('id', root)),
      () => storage.drop(REGISTER.name),
    );
    return existed;
  }
}
