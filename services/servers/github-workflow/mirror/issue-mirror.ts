import { isDeepStrictEqual } from 'node:util';
import { conflictFile, hashOf, issueFile, type MirrorFolder, type SyncState } from './folder.ts';
import { type IssueFields, parseIssue, renderIssue, unreadable } from './issue-file.ts';
import type { RemoteIssue } from './remote-issues.ts';

/** A local edit to an issue that has not changed on GitHub. */
export interface Edit {
  number: number;
  before: IssueFields;
  after: IssueFields;
}

export type Verdict = 'created' | 'updated' | 'same' | 'conflict' | Edit;

const NO_COMMENTS = hashOf('');

/**
 * Compares the issue files with GitHub and with the last sync. It never overwrites a local edit.
 */
export class IssueMirror {
  readonly #folder: MirrorFolder;
  readonly #agreed: SyncState['issues'];

  constructor(folder: MirrorFolder, state: SyncState) {
    this.#folder = folder;
    this.#agreed = state.issues;
  }

  /** Whether the file is unchanged since the last sync and has no open conflict. */
  async isSettled(number: number): Promise<boolean> {
    const agreed = this.#agreed[number];
    const text = await this.#folder.read(issueFile(number)).catch(() => undefined);
    return agreed !== undefined && agreed.conflict === undefined && agreed.file === hashOf(text ?? '');
  }

  /** Updates the file if that loses nothing. Otherwise it returns the local edit, or `conflict`. */
  async reconcile(remote: RemoteIssue): Promise<Verdict> {
    const { number } = remote.facts;
    const text = await this.#folder.read(issueFile(number));
    const agreed = this.#agreed[number];
    if (text === undefined || hashOf(text) === agreed?.file) return this.#take(remote, text);

    const local = parseIssue(text, number);
    if (agreed && local.comments === undefined && agreed.comments !== NO_COMMENTS) {
      throw unreadable('The line that marks the start of its comments is gone');
    }
    if (
      local.comments &&
      !remote.comments.startsWith(local.comments) &&
      hashOf(local.comments) !== agreed?.comments
    ) {
      throw unreadable(
        'It was edited below the line that marks the start of its comments, and comments are not pushed',
      );
    }
    if (isDeepStrictEqual(local.fields, remote.fields) || hashOf(local.fields) === agreed?.fields) {
      return this.#take(remote, text);
    }

    // The user deletes the conflict file to say that GitHub's changes have been merged.
    const theirs = hashOf(remote.fields);
    const isMerged =
      theirs === agreed?.conflict && (await this.#folder.read(conflictFile(number))) === undefined;
    if (theirs === agreed?.fields || isMerged) return { number, before: remote.fields, after: local.fields };

    await this.#folder.write(conflictFile(number), renderIssue(remote.facts, remote));
    this.#agreed[number] = {
      file: '',
      fields: '',
      comments: hashOf(local.comments ?? ''),
      ...agreed,
      conflict: theirs,
    };
    return 'conflict';
  }

  /** Notes that an edit has reached GitHub, so that only a later one counts as new. */
  notePushed({ number, after }: Edit): void {
    this.#agreed[number] = {
      comments: NO_COMMENTS,
      ...this.#agreed[number],
      file: '',
      fields: hashOf(after),
    };
  }

  async #take(remote: RemoteIssue, before: string | undefined): Promise<Verdict> {
    const { number } = remote.facts;
    const text = renderIssue(remote.facts, remote);
    const agreed = this.#agreed[number];
    const now = { file: hashOf(text), fields: hashOf(remote.fields), comments: hashOf(remote.comments) };
    if (text !== before) await this.#folder.write(issueFile(number), text);
    if (agreed?.conflict) await this.#folder.remove(conflictFile(number));
    this.#agreed[number] = now;
    if (before === undefined) return 'created';
    return text === before || now.file === agreed?.file ? 'same' : 'updated';
  }
}
