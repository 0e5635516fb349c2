import pLimit from 'p-limit';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { askGit, git } from './git.ts';
import { remotesOf } from './remotes.ts';
import { fullName } from './repository.ts';
import type { Connect, Tools } from './tool-parts.ts';

export function checkoutTools(connect: Connect): Tools<'checkout_pull_request'> {
  const oneAtATime = pLimit(1);

  async function plan(pull_number: number, call: Call) {
    await requireNothingToLose(call.project);
    const { rest, at, name } = await connect(call);
    const { head, base, title } = (await rest.pulls.get({ ...at, pull_number })).data;
    // A fork's branch name is not reused: it is often `main`, and the fork may have been deleted.
    const isOwn = (head.repo as typeof head.repo | null)?.id === base.repo.id && !head.ref.startsWith('-');
    const remotes = await remotesOf(call.project);
    const remote = remotes.find((known) => fullName(known).toLowerCase() === name.toLowerCase())?.name;
    const goesByAnotherName = !remote && remotes.some((known) => known.name === 'origin');
    return {
      subject: `${name}#${pull_number}: ${title}`,
      remote: remote ?? 'origin',
      // `origin` may be this repository under an old name, or a fork with its own pull requests.
      // Comparing the head commit tells them apart.
      requiredSha: goesByAnotherName ? head.sha : undefined,
      isOwn,
      branch: isOwn ? head.ref : `pr-${pull_number}`,
    };
  }

  return {
    checkout_pull_request: {
      async preview({ pr_number }, call) {
        const { subject, branch } = await plan(pr_number, call);
        const before = await git(call.project, ['branch', '--show-current']);
        return {
          kind: 'values',
          subject,
          changes: [{ path: `branch of ${call.project}`, before, after: branch }],
        };
      },
      run: ({ pr_number }, call) =>
        oneAtATime(async () => {
          const { project, signal } = call;
          // A dev server, and git's hooks, run the pull request's code as soon as it is checked out.
          await call.checkDenial('code');
          const { subject, remote, branch, isOwn, requiredSha } = await plan(pr_number, call);
          // The fetch goes to a private ref, because an editor's background fetch may overwrite
          // FETCH_HEAD.
          const fetched = `refs/sightline/pull/${pr_number}`;
          await git(
            project,
            ['fetch', '--no-tags', '--', remote, `+refs/pull/${pr_number}/head:${fetched}`],
            signal,
          );
          const headSha = await git(project, ['rev-parse', '--verify', `${fetched}^{commit}`]);
          if (requiredSha && requiredSha !== headSha) {
            throw new ToolError(
              'CONFLICT',
              `The remote ${remote} is another repository, and its #${pr_number} is not ${subject}.`,
              "Add the pull request's repository as a remote.",
            );
          }
          await switchTo(project, branch, headSha);
          await setUpstream(project, { remote, branch, isOwn, pr_number }, signal);
          return { message: `Checked out #${pr_number} as ${branch}.`, branch, headSha };
        }),
    },
  };
}

async function requireNothingToLose(project: string): Promise<void> {
  const changes = await git(project, ['status', '--porcelain', '--untracked-files=no']);
  if (changes) {
    throw new ToolError(
      'CONFLICT',
      `The project has uncommitted changes:\n${clip(changes, 1000)}`,
      'Commit or stash them first.',
    );
  }
  if ((await askGit(project, ['for-each-ref', '--count=1', '--contains', 'HEAD'])) === '') {
    throw new ToolError(
      'CONFLICT',
      'The project has commits that are on no branch.',
      'Put them on a branch first.',
    );
  }
}

async function switchTo(project: string, branch: string, commit: string): Promise<void> {
  const existing = await askGit(project, ['rev-parse', '--verify', '--quiet', `refs/heads/${branch}`]);
  if (existing && (await askGit(project, ['merge-base', '--is-ancestor', existing, commit])) === undefined) {
    throw new ToolError(
      'CONFLICT',
      `The local branch ${branch} has commits that the pull request lacks.`,
      'Push them, or rename that branch.',
    );
  }
  // Git refuses to overwrite untracked files, but overwrites ignored ones unless this flag is set.
  await git(project, ['checkout', '--no-overwrite-ignore', '-B', branch, commit, '--']).catch(
    (error: unknown) => {
      throw new ToolError(
        'CONFLICT',
        ToolError.from(error).message,
        'Move what is in the way, and call again.',
      );
    },
  );
}

/**
 * Lets `git pull` and `git push` work on the branch. A fork's branch, or a deleted one, is not on the remote, so
 * the pull request's own ref is followed. An upstream that the person has set stays.
 */
async function setUpstream(
  project: string,
  { remote, branch, isOwn, pr_number }: { remote: string; branch: string; isOwn: boolean; pr_number: number },
  signal: AbortSignal,
): Promise<void> {
  const head = `refs/heads/${branch}`;
  const fetchBranch = ['fetch', '--no-tags', '--', remote, `+${head}:refs/remotes/${remote}/${branch}`];
  const isOnRemote = isOwn && (await git(project, fetchBranch, signal).catch(() => undefined)) !== undefined;
  if (await askGit(project, ['config', `branch.${branch}.merge`])) return;
  await git(project, ['config', '--', `branch.${branch}.remote`, remote]);
  await git(project, ['config', `branch.${branch}.merge`, isOnRemote ? head : `refs/pull/${pr_number}/head`]);
}
