import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { stageGitHub } from '../../testing/github-host.ts';
import { failWith, startGitHub, TOKEN } from '../../testing/github.ts';
import { tempFolder } from '../../testing/host.ts';
import { parseRemote } from './remotes.ts';
import { findRepository } from './repository.ts';

const stage = stageGitHub();
const call = (tool: string, args?: object) => stage.agent.call(tool, args);
const fail = (tool: string, args?: object) => stage.agent.fail(tool, args);
const git = (...args: string[]) => execFileSync('git', args, { cwd: stage.project });

function installGh(script: string): void {
  const folder = tempFolder();
  writeFileSync(join(folder, 'gh'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  vi.stubEnv('GITHUB_TOKEN', '');
}

describe('the repository', () => {
  test.each([
    'https://github.com/a-b/c.d.git',
    'https://user:secret@GitHub.com/a-b/c.d/',
    'git@github.com:a-b/c.d.git',
    'github.com:/a-b/c.d',
    'ssh://git@github.com:22/a-b/c.d.git',
  ])('is read from %s', (url) => {
    expect(parseRemote(url)).toEqual({ host: 'github.com', owner: 'a-b', repo: 'c.d' });
  });

  test("is the project's origin, unless the environment names one", async () => {
    vi.stubEnv('GITHUB_REPOSITORY', '');
    expect((await fail('list_issues')).error).toContain('has no GitHub remote');
    git('init', '-q');
    git('remote', 'add', 'fork', 'https://github.com/someone/else.git');
    git('remote', 'add', 'origin', `git@github.com:${stage.repository}.git`);
    expect((await call('healthcheck')).repository).toBe(stage.repository);
  });

  test.each(['gh:a/b', 'git@Work:a/b.git'])('is found behind the short name in %s', async (url) => {
    const folder = tempFolder();
    const ssh = '#!/bin/sh\n[ "$*" = "-G -- Work" ] && printf "user git\\nhostname github.com\\n"\n';
    writeFileSync(join(folder, 'ssh'), ssh, { mode: 0o755 });
    vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
    vi.stubEnv('GITHUB_REPOSITORY', '');
    vi.stubEnv('GITHUB_API_URL', '');
    git('init', '-q');
    git('config', 'url.https://github.com/.insteadOf', 'gh:');
    git('remote', 'add', 'origin', url);
    expect(await findRepository(stage.project)).toMatchObject({ owner: 'a', repo: 'b' });
  });

  test('is not taken from a remote on another host', async () => {
    vi.stubEnv('GITHUB_REPOSITORY', '');
    vi.stubEnv('GITHUB_API_URL', '');
    git('init', '-q');
    git('remote', 'add', 'origin', 'https://git.example/a/b.git');
    await expect(findRepository(stage.project)).rejects.toThrow('is on git.example');
  });
});

describe('the token', () => {
  test('may come from gh or GH_TOKEN', async () => {
    installGh(`echo ${TOKEN}`);
    expect(await call('healthcheck')).toMatchObject({ status: 'healthy', tokenSource: 'gh auth token' });
    vi.stubEnv('GH_TOKEN', TOKEN);
    expect(await call('healthcheck')).toMatchObject({ status: 'healthy', tokenSource: 'GH_TOKEN' });
  });

  test('reaches no reply and no file, even when GitHub quotes it', async () => {
    stage.github.faults.push(failWith(403, `Not with ${TOKEN}`));
    expect(JSON.stringify(await fail('create_issue', { title: 'x' }))).not.toContain(TOKEN);
    await stage.host.close();
    const files = readdirSync(stage.host.home, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join();
    expect(stored).toContain('Not with');
    expect(stored).not.toContain(TOKEN);
  });
});

test('each way of failing has its own message', async () => {
  const expectFailure = async (code: string, cause: string, tool = 'list_issues', args = {}) =>
    expect(await fail(tool, args)).toMatchObject({ code, error: expect.stringContaining(cause) });

  await expectFailure('NOT_FOUND', 'pulls/7 (404)', 'get_conversation', { pr_number: 7 });
  stage.github.faults.push(failWith(403, 'Resource not accessible'));
  await expectFailure('FORBIDDEN', '(403): Resource not accessible');
  stage.github.faults.push((response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in'),
  );
  await expectFailure('UNAVAILABLE', "is not GitHub's API");
  vi.stubEnv('GITHUB_TOKEN', 'expired-token');
  await expectFailure('UNAUTHORIZED', 'from GITHUB_TOKEN (401)');

  const gone = await startGitHub();
  await gone.close();
  vi.stubEnv('GITHUB_API_URL', gone.url);
  await expectFailure('UNAVAILABLE', 'cannot be reached');
  installGh('exit 1');
  await expectFailure('UNAUTHORIZED', 'no GitHub token');
  expect(await call('healthcheck')).toMatchObject({
    status: 'unhealthy',
    problem: 'There is no GitHub token.',
  });
});

describe('a read', () => {
  test.each(['RATE_LIMIT', 'RATE_LIMITED'])(
    'that GraphQL refuses with %s is to be tried later',
    async (type) => {
      const body = JSON.stringify({ errors: [{ type, message: 'Too many.' }] });
      stage.github.faults.push((response) =>
        response.writeHead(200, { 'content-type': 'application/json' }).end(body),
      );
      expect((await fail('create_discussion', { title: 'x', body: 'y' })).hint).toContain('rate limit');
    },
  );

  test('is sent again after a server error or a body that breaks off', async () => {
    stage.github.faults.push(failWith(502, 'Bad gateway'), (response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).write('[', () => response.destroy()),
    );
    expect(await call('list_issues')).toEqual({ count: 0, issues: [] });
    expect(stage.github.requests).toHaveLength(3);
  });

  test('waits as long as Retry-After says', async () => {
    stage.github.faults.push(failWith(403, 'Secondary rate limit', { 'retry-after': '1' }));
    const start = Date.now();
    await call('list_issues');
    expect(Date.now() - start).toBeGreaterThanOrEqual(990);
  });

  test.each([
    [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.round(Date.now() / 1000) + 3000 }],
    [429, {}],
  ])('is refused, and nothing more is sent, while a long limit (%i) applies', async (status, headers) => {
    stage.github.faults.push(failWith(status, 'Limit', headers));
    for (const tool of ['list_issues', 'list_labels']) {
      expect(await fail(tool)).toMatchObject({
        error: expect.stringContaining('rate limit'),
        hint: expect.stringMatching(/in \d+ s/),
      });
    }
    expect(stage.github.requests).toHaveLength(1);
  });
});

describe('a write', () => {
  test.each([
    ['a server error', failWith(502, 'Bad gateway'), 'may or may not'],
    ['a dropped connection', (response: any) => response.destroy(), 'may or may not'],
    ['a rate limit', failWith(429, 'Limit', { 'retry-after': '0' }), 'Try again'],
    ['a move', failWith(301, 'Moved', { location: '/user' }), 'new place'],
  ])('is sent once, despite %s', async (_, fault, hint) => {
    stage.github.faults.push(fault);
    expect((await fail('create_issue', { title: 'Once' })).hint).toContain(hint);
    expect(stage.github.requests).toHaveLength(1);
  });

  test('follows a renamed repository', async () => {
    vi.stubEnv('GITHUB_REPOSITORY', 'owner/old-name');
    stage.github.faults.push(failWith(307, 'Moved', { location: `/repos/${stage.repository}/issues` }));
    await call('create_issue', { title: 'Once' });
    expect(await stage.github.api('GET', '/issues')).toMatchObject([{ title: 'Once' }]);
  });
});
