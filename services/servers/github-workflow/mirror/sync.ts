import { isDeepStrictEqual } from 'node:util';
import { plural } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { Call, Preview } from '../../../core/pipeline/call.ts';
import type { GitHub } from '../client.ts';
import { missingFrom } from '../tool-parts.ts';
import { conflictFile, issueFile, type MirrorFolder, type SyncState } from './folder.ts';
import type { IssueFields } from './issue-file.ts';
import { type Edit, IssueMirror, type Verdict } from './issue-mirror.ts';
import { pullReleases } from './releases.ts';
import { fetchIssue, type RemoteIssue, visitIssues } from './remote-issues.ts';

/** With more issues than this to fetch, listing them all takes fewer requests. */
const MAX_SINGLE_FETCHES = 50;

type Report = Omit<Result<'github-workflow', 'sync_all'>, 'timing'>;
type Problem = Report['statistics']['failures'][number];

/** One run of `sync_all`: pull what is safe, ask about the local edits, push them. */
export class Sync {
  readonly #github: GitHub;
  readonly #folder: MirrorFolder;
  readonly #state: SyncState;
  readonly #call: Call;
  readonly #mirror: IssueMirror;
  readonly #verdicts = new Map<number, Verdict | 'pushed' | 'failed'>();
  readonly #failures: Problem[] = [];

  constructor(github: GitHub, folder: MirrorFolder, state: SyncState, call: Call) {
    this.#github = github;
    this.#folder = folder;
    this.#state = state;
    this.#call = call;
    this.#mirror = new IssueMirror(folder, state);
  }

  async run(): Promise<Report> {
    await this.#pull();
    const { synced, edited, isCut } = await pullReleases(this.#github, this.#folder, this.#state);
    for (const file of edited) {
      const message = "It was edited, and releases are not pushed. Delete it to get GitHub's version.";
      this.#failures.push({ file: this.#folder.pathOf(file), message });
    }
    await this.#folder.saveState(this.#state);

    const edits = [...this.#verdicts.values()].filter((verdict) => typeof verdict === 'object');
    if (edits.length > 0) await this.#call.escalate('external', previewOf(this.#github, edits));
    for (const edit of edits) await this.#attempt(edit.number, () => this.#push(edit));
    return this.#report(synced, isCut);
  }

  async #pull(): Promise<void> {
    const numbers = new Set(Object.keys(this.#state.issues).map(Number));
    for (const file of await this.#folder.listIssueFiles()) {
      const number = Number(/\d{1,10}/.exec(file)?.[0]);
      if (file === issueFile(number)) numbers.add(number);
      else
        this.#failures.push({
          file: this.#folder.pathOf(file),
          message: 'Only issue-N.md is synced. create_issue opens a new issue.',
        });
    }
    const unsettled: number[] = [];
    for (const number of numbers) if (!(await this.#mirror.isSettled(number))) unsettled.push(number);

    const since = unsettled.length > MAX_SINGLE_FETCHES ? undefined : this.#state.since;
    const next = await visitIssues(this.#github, since, async (issue) => {
      await this.#attempt(issue.facts.number, () => this.#mirror.reconcile(issue));
      this.#call.progress({ progress: this.#verdicts.size, message: `Issue #${issue.facts.number}` });
    });
    for (const number of unsettled.filter((known) => !this.#verdicts.has(known))) {
      await this.#attempt(number, () => this.#pullOne(number));
    }
    this.#state.since = next;
  }

  async #pullOne(number: number): Promise<Verdict> {
    try {
      return await this.#mirror.reconcile(await this.#fetch(number));
    } catch (error) {
      const isGone =
        ToolError.from(error).code === 'NOT_FOUND' &&
        (await this.#folder.read(issueFile(number))) === undefined;
      if (!isGone) throw error;
      Reflect.deleteProperty(this.#state.issues, number);
      return 'same';
    }
  }

  /** Minutes may have passed since the person was shown the edit, so both sides are read again. */
  async #push(edit: Edit): Promise<Verdict | 'pushed'> {
    const verdict = await this.#mirror.reconcile(await this.#fetch(edit.number));
    if (typeof verdict === 'string') return verdict;
    if (!isDeepStrictEqual(verdict, edit)) {
      throw new ToolError('CONFLICT', 'It was edited again during the sync.', 'Sync again.');
    }

    const changes = Object.fromEntries(changedKeys(edit).map((key) => [key, edit.after[key]]));
    await this.#github.rest.issues.update({ ...this.#github.at, issue_number: edit.number, ...changes });
    const remote = await this.#fetch(edit.number);
    const ignored = changedKeys(edit).filter((key) => !agree(edit.after[key], remote.fields[key]));
    if (ignored.length > 0) {
      throw new ToolError(
        'FORBIDDEN',
        `GitHub ignored the change of ${ignored.join(' and ')}.`,
        'That takes push access.',
      );
    }
    this.#mirror.notePushed(edit);
    await this.#mirror.reconcile(remote);
    return 'pushed';
  }

  async #fetch(number: number): Promise<RemoteIssue> {
    const issue = await fetchIssue(this.#github, number);
    if (issue) return issue;
    throw new ToolError('NOT_FOUND', `${this.#github.name} has no issue #${number}.`, 'Delete the file.');
  }

  /** Records a failure for one issue, so that the other issues still sync. */
  async #attempt(issue: number, step: () => Promise<Verdict | 'pushed'>): Promise<void> {
    try {
      this.#verdicts.set(issue, await step());
    } catch (error) {
      this.#call.signal.throwIfAborted();
      // Any other error, such as a disk fault, ends the sync. Otherwise a file could stay outdated
      // unnoticed.
      if (!(error instanceof ToolError)) throw error;
      this.#verdicts.set(issue, 'failed');
      this.#failures.push({
        issue,
        file: this.#folder.pathOf(issueFile(issue)),
        message: `${error.message} ${error.hint}`,
      });
    }
  }

  #report(releases: string[], areReleasesCut: boolean): Report {
    const having = (...wanted: string[]): number[] =>
      [...this.#verdicts].flatMap(([number, verdict]) =>
        wanted.some((name) => name === verdict) ? number : [],
      );
    const pushed = having('pushed');
    const pulled = having('created', 'updated');
    const failures = this.#failures;
    const conflicts = having('conflict').map((issue) => ({
      issue,
      file: this.#folder.pathOf(issueFile(issue)),
      message: `It changed both here and on GitHub, whose version is in ${conflictFile(issue)}. Merge that in and delete it, or delete this file to take GitHub's.`,
    }));
    const problems = [
      ...(conflicts.length > 0 ? [plural(conflicts.length, 'conflict')] : []),
      ...(failures.length > 0 ? [plural(failures.length, 'failure')] : []),
    ];
    const moved = `Pulled ${plural(pulled.length, 'issue')} and ${plural(releases.length, 'release')}, pushed ${plural(pushed.length, 'issue')}`;
    return {
      success: problems.length === 0,
      summary: `${[moved, ...problems].join('; ')}.${areReleasesCut ? ' GitHub lists only the newest releases, so older ones were not synced.' : ''}`,
      statistics: {
        pushed: { count: pushed.length, issues: pushed },
        pulled: {
          count: pulled.length,
          created: having('created').length,
          updated: having('updated').length,
          issues: pulled,
        },
        releases: { count: releases.length, synced: releases },
        conflicts,
        failures,
      },
    };
  }
}

function changedKeys({ before, after }: Edit): (keyof IssueFields)[] {
  return (Object.keys(after) as (keyof IssueFields)[]).filter(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );
}

function agree(sent: string | string[], stored: string | string[]): boolean {
  if (typeof sent === 'string' || typeof stored === 'string') return sent === stored;
  return missingFrom(sent, stored).length + missingFrom(stored, sent).length === 0;
}

function previewOf({ name }: GitHub, edits: Edit[]): Preview {
  const changes = edits.flatMap((edit) =>
    changedKeys(edit).map((key) => ({
      path: `#${edit.number} ${key}`,
      before: edit.before[key],
      after: edit.after[key],
    })),
  );
  return { kind: 'values', subject: `Push edits of ${plural(edits.length, 'issue')} to ${name}`, changes };
}
