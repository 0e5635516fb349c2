import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { hasCode } from '../../../base/errors.ts';
import { isInside, realPathOf } from '../../../base/files/real-path.ts';
import { tryParseJson } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';

const STATE_FILE = 'sync-state.json';

/** The state file holds hashes of each file's content at its last successful sync. */
const stateSchema = z.object({
  format: z.literal(1),
  repository: z.string(),
  /** Every change on GitHub before this time has been seen. */
  since: z.string().optional(),
  issues: z.record(
    z.string(),
    z.object({
      file: z.string(),
      fields: z.string(),
      comments: z.string(),
      /** The hash of GitHub's fields at the time that a conflict was reported. */
      conflict: z.string().optional(),
    }),
  ),
  releases: z.record(z.string(), z.string()),
});

export type SyncState = z.infer<typeof stateSchema>;

export const issueFile = (number: number): string => `issues/issue-${number}.md`;
export const conflictFile = (number: number): string => `conflicts/issue-${number}.md`;

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22);
}

/** `.sightline/github` in a project. */
export class MirrorFolder {
  readonly #project: string;
  readonly #root: string;

  constructor(project: string) {
    this.#project = project;
    this.#root = join(project, '.sightline', 'github');
  }

  /**
   * The folder's real path, if a symlink points it elsewhere. A git checkout can create such a
   * link.
   */
  get linkedTo(): string | undefined {
    const real = realPathOf(this.#root);
    return real === join(realPathOf(this.#project), '.sightline', 'github') ? undefined : real;
  }

  pathOf(file: string): string {
    return join(this.#root, file);
  }

  async read(file: string): Promise<string | undefined> {
    try {
      return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(this.#confined(file)));
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      if (!hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')) throw error;
      throw new ToolError('INVALID_ARGUMENT', `${file} is not UTF-8.`, 'Save it as UTF-8.');
    }
  }

  async write(file: string, text: string): Promise<void> {
    await writeFile(this.#confined(file), text, { fsync: false });
  }

  async remove(file: string): Promise<void> {
    await rm(this.#confined(file), { force: true });
  }

  /** Hidden files and editors' backups are left out. */
  async listIssueFiles(): Promise<string[]> {
    await mkdir(this.#confined('issues'), { recursive: true });
    const names = await readdir(this.pathOf('issues'));
    return names.filter((name) => /^[^.].*\.md$/i.test(name)).map((name) => `issues/${name}`);
  }

  async loadState(repository: string): Promise<SyncState> {
    const text = await this.read(STATE_FILE);
    if (text === undefined) {
      // Untracked files in the project would otherwise crowd every `git status`.
      await this.write('.gitignore', '*\n');
      return { format: 1, repository, issues: {}, releases: {} };
    }
    const state = stateSchema.safeParse(tryParseJson(text)).data;
    if (!state) {
      throw new ToolError(
        'CONFLICT',
        `${this.pathOf(STATE_FILE)} is damaged, or from a newer Sightline.`,
        'Delete it. Files that differ from GitHub are then reported as conflicts.',
      );
    }
    if (state.repository.toLowerCase() === repository.toLowerCase()) return state;
    throw new ToolError(
      'CONFLICT',
      `${this.#root} mirrors ${state.repository}, not ${repository}.`,
      'Move that folder away.',
    );
  }

  async saveState(state: SyncState): Promise<void> {
    await writeFile(this.#confined(STATE_FILE), JSON.stringify(state));
  }

  /**
   * Refuses a path that leaves the mirror through a symlink. Following it could overwrite another
   * file, or reveal its text to an agent or to GitHub.
   */
  #confined(file: string): string {
    const path = this.pathOf(file);
    if (isInside(realPathOf(this.#root), realPathOf(path))) return path;
    throw new ToolError('FORBIDDEN', `${path} leads out of the mirror through a link.`, 'Remove the link.');
  }
}
