import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { stageGitHub } from '../../testing/github-host.ts';
import { tempFolder } from '../../testing/host.ts';

const stage = stageGitHub();
const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', [...IDENTITY, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const read = (file: string) => readFileSync(join(stage.project, file), 'utf8');
const write = (file: string, text: string) => writeFileSync(join(stage.project, file), text);
let origin: string;
let pr_number: number;

function commit(cwd: string, file: string, text: string): void {
  writeFileSync(join(cwd, file), text);
  git(cwd, 'add', file);
  git(cwd, 'commit', '-m', text);
}

function pushToPullRequest(file: string, text: string): void {
  commit(origin, file, text);
  git(origin, 'update-ref', `refs/pull/${pr_number}/head`, 'HEAD');
}

beforeEach(async () => {
  origin = tempFolder();
  git(origin, 'init', '-b', 'main');
  commit(origin, 'menu.txt', 'tea');
  git(stage.project, 'clone', origin, '.');
  pr_number = await stage.github.openPullRequest('feature');
  git(origin, 'checkout', '--detach');
  pushToPullRequest('new.txt', 'coffee');
});

test('checks a pull request out, and later brings it up to date', async () => {
  write('notes.txt', 'mine');
  const { headSha, branch } = await stage.agent.call('checkout_pull_request', { pr_number });
  expect([headSha, branch]).toEqual([git(origin, 'rev-parse', 'HEAD'), 'feature']);
  pushToPullRequest('new.txt', 'cocoa');
  await stage.agent.call('checkout_pull_request', { pr_number });
  expect([read('new.txt'), read('notes.txt'), git(stage.project, 'branch', '--show-current')]).toEqual([
    'cocoa',
    'mine',
    'feature',
  ]);
});

test("refuses a fork's pull request of the same number", async () => {
  const fork = 'https://github.example/someone/fork';
  git(stage.project, 'remote', 'set-url', 'origin', fork);
  git(stage.project, 'config', `url.${origin}.insteadOf`, fork);
  expect((await stage.agent.fail('checkout_pull_request', { pr_number })).error).toContain(
    'another repository',
  );
  expect(git(stage.project, 'branch', '--show-current')).toBe('main');
});

test.each<[string, string, () => unknown]>([
  ['an uncommitted change', 'menu.txt', () => undefined],
  ['an untracked file in the way', 'new.txt', () => undefined],
  ['an ignored file in the way', 'new.txt', () => write('.gitignore', 'new.txt')],
])('refuses to lose %s', async (_, file, prepare) => {
  prepare();
  write(file, 'mine');
  expect(await stage.agent.fail('checkout_pull_request', { pr_number })).toMatchObject({
    code: 'CONFLICT',
    error: expect.stringContaining(file),
  });
  expect([read(file), git(stage.project, 'branch', '--show-current')]).toEqual(['mine', 'main']);
});

test.each([['-b', 'feature'], ['--detach']])(
  'refuses to lose a commit made after checkout %s',
  async (...flags) => {
    git(stage.project, 'checkout', ...flags);
    commit(stage.project, 'menu.txt', 'mine');
    expect((await stage.agent.fail('checkout_pull_request', { pr_number })).code).toBe('CONFLICT');
    expect(read('menu.txt')).toBe('mine');
  },
);

test("brings no pull request's code into the project while code is denied", async () => {
  stage.host.policy.setRule({ effect: 'code', verdict: 'deny' });
  expect((await stage.agent.fail('checkout_pull_request', { pr_number })).code).toBe('DENIED');
  expect(git(stage.project, 'branch', '--show-current')).toBe('main');
});

test.each([
  ['its branch', true],
  ["the pull request's ref, if the branch is not on the remote", false],
])('git pull then follows %s', async (_, isOnRemote) => {
  if (isOnRemote) git(origin, 'checkout', '-b', 'feature');
  await stage.agent.call('checkout_pull_request', { pr_number });
  if (isOnRemote)
    expect(git(stage.project, 'rev-parse', '--abbrev-ref', '@{upstream}')).toBe('origin/feature');
  pushToPullRequest('new.txt', 'cocoa');
  git(stage.project, 'pull', '--ff-only');
  expect(read('new.txt')).toBe('cocoa');
});
