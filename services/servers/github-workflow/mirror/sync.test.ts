import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { stageGitHub } from '../../../testing/github-host.ts';
import { failWith } from '../../../testing/github.ts';
import { tempProject } from '../../../testing/project.ts';

const stage = stageGitHub();
const ISSUE = 'issues/issue-1.md';
const pathOf = (file: string) => join(stage.project, '.sightline/github', file);
const read = (file = ISSUE) => readFileSync(pathOf(file), 'utf8');
const edit = (change: (text: string) => string | Buffer, file = ISSUE) =>
  writeFileSync(pathOf(file), change(read(file)));
const remote = () => stage.github.api('GET', '/issues/1');
const sync = async () => (await stage.agent.call('sync_all')).statistics;
const writesSent = () => stage.github.requests.filter((line) => !line.startsWith('GET'));
const NOTHING = {
  pushed: { count: 0 },
  pulled: { count: 0 },
  releases: { count: 0 },
  conflicts: [],
  failures: [],
};

let first: any;
beforeEach(async () => {
  const { api } = stage.github;
  await api('POST', '/issues', {
    title: 'Crash: #7 "café"',
    body: '---\r\nOld body\r\n---\r\n',
    labels: ['bug'],
  });
  await api('POST', '/issues/1/comments', { body: 'A comment' });
  await api('POST', '/issues', { title: '404' });
  await api('PATCH', '/issues/2', { state: 'closed' });
  await stage.github.openPullRequest('feature');
  await api('POST', '/releases', { tag_name: 'shop/v1', name: 'First', body: 'Notes' });
  first = await sync();
});

test('mirrors issues and releases, and then only what changed', async () => {
  expect(first).toMatchObject({ pulled: { created: 2, issues: [1, 2] }, releases: { synced: ['shop/v1'] } });
  expect(await stage.agent.call('get_local_issue_by_id', { issue_number: '#1' })).toEqual({
    filePath: pathOf(ISSUE),
    content: expect.stringMatching(/Old body[^]*@owner[^]*A comment/),
  });
  expect(read('releases/shop%2Fv1.md')).toContain('Notes');
  expect(await sync()).toMatchObject(NOTHING);
  expect(stage.github.requests.findLast((line) => line.includes('/issues?'))).toContain('since=');

  await stage.github.api('PATCH', '/issues/1', { body: 'New body' });
  rmSync(pathOf('issues/issue-2.md'));
  expect((await sync()).pulled).toMatchObject({ created: 1, updated: 1 });
  expect(read()).toContain('New body');
  expect(writesSent()).toEqual([]);
});

test('pushes an edit once, beside a new comment', async () => {
  edit((text) =>
    text
      .replace('Old', 'My')
      .replace('state: open', 'state: Closed')
      .replace('- bug', '- ui')
      .replace(/title: .*/, 'title: 1.10'),
  );
  await stage.github.api('POST', '/issues/1/comments', { body: 'Meanwhile' });
  expect((await sync()).pushed.issues).toEqual([1]);
  expect(await remote()).toMatchObject({
    title: '1.10',
    body: '---\nMy body\n---',
    state: 'closed',
    labels: [{ name: 'ui' }],
  });
  expect(read()).toContain('Meanwhile');
  expect(await sync()).toMatchObject(NOTHING);
  expect(writesSent()).toHaveLength(1);
});

test('reports a conflict, overwrites neither side, and pushes once it is merged', async () => {
  edit((text) => text.replace('Old', 'My'));
  await stage.github.api('PATCH', '/issues/1', { body: 'Their body' });
  for (let run = 0; run < 2; run++) {
    expect(await stage.agent.call('sync_all')).toMatchObject({
      success: false,
      statistics: { conflicts: [{ issue: 1 }] },
    });
  }
  expect(read()).toContain('My body');
  expect(read('conflicts/issue-1.md')).toContain('Their body');
  expect(writesSent()).toEqual([]);

  rmSync(pathOf('conflicts/issue-1.md'));
  expect((await sync()).pushed.issues).toEqual([1]);
  expect((await remote()).body).toContain('My body');
  expect(await sync()).toMatchObject(NOTHING);
});

test("takes GitHub's side of a conflict when the file is deleted", async () => {
  edit((text) => text.replace('Old', 'My'));
  await stage.github.api('PATCH', '/issues/1', { body: 'Their body' });
  await sync();
  rmSync(pathOf(ISSUE));
  expect((await sync()).conflicts).toEqual([]);
  expect(read()).toContain('Their body');
  expect(existsSync(pathOf('conflicts/issue-1.md'))).toBe(false);
});

test('without its state, takes an edit for a conflict', async () => {
  edit((text) => text.replace('Old', 'My'));
  rmSync(pathOf('sync-state.json'));
  expect(await sync()).toMatchObject({ ...NOTHING, conflicts: [{ issue: 1 }] });
});

test('takes no edit from how an editor saves', async () => {
  edit((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`);
  edit((text) => text.trimEnd(), 'issues/issue-2.md');
  expect(await sync()).toMatchObject(NOTHING);
});

test('leaves a file that it cannot push as it is, and names the cause', async () => {
  const clean = read();
  const cases: [string, (text: string) => string | Buffer][] = [
    ['not YAML', (text) => text.replace('state: open', 'state: [open')],
    ['needs quotes', (text) => text.replace(/title: .*/, 'title: Fix #12')],
    ['state: Invalid', (text) => text.replace('state: open', 'state: done')],
    ['expected a list', (text) => text.replace('\n  - bug', ' bug, ui')],
    ['milestone', (text) => text.replace('state:', 'milestone: 1\nstate:')],
    ['its name says 1', (text) => text.replace('number: 1', 'number: 2')],
    ['front matter', () => ''],
    ['comments are not pushed', (text) => `${text}\nMy reply`],
    ['comments is gone', (text) => text.replace(/<!--.*/, '')],
    ['not UTF-8', (text) => Buffer.from(text, 'latin1')],
  ];
  await stage.github.api('PATCH', '/issues/1', { body: 'Their body' });
  for (const [cause, change] of cases) {
    writeFileSync(pathOf(ISSUE), change(clean));
    expect((await sync()).failures).toMatchObject([{ issue: 1, message: expect.stringContaining(cause) }]);
    expect(readFileSync(pathOf(ISSUE))).toEqual(Buffer.from(change(clean)));
  }
  expect(writesSent()).toEqual([]);
});

test('keeps an edited release, and a file of no issue', async () => {
  edit((text) => `${text}Mine`, 'releases/shop%2Fv1.md');
  for (const name of ['idea.md', 'issue-99.md']) writeFileSync(pathOf(`issues/${name}`), 'An idea');
  expect((await sync()).failures).toHaveLength(3);
  expect(read('releases/shop%2Fv1.md')).toContain('Mine');
});

test('refuses a folder that mirrors another repository', async () => {
  process.env.GITHUB_REPOSITORY = (await stage.github.newRepository()).GITHUB_REPOSITORY;
  expect((await stage.agent.fail('sync_all')).error).toContain(`mirrors ${stage.repository}`);
});

test('fetches the comments of many issues together', async () => {
  for (let n = 0; n < 30; n++) {
    const { number } = await stage.github.api('POST', '/issues', { title: 'Busy' });
    await stage.github.api('POST', `/issues/${number}/comments`, { body: `On ${number}` });
  }
  rmSync(pathOf('.'), { recursive: true });
  stage.github.requests.length = 0;
  expect((await sync()).pulled.created).toBe(32);
  expect(read('issues/issue-33.md')).toContain('On 33');
  expect(stage.github.requests).toHaveLength(3);
});

test('reads and writes no file through a link, and asks before it mirrors into a linked folder', async () => {
  const elsewhere = tempProject({ 'notes.md': 'Private', '.gitignore': 'dist' });
  rmSync(pathOf(ISSUE));
  symlinkSync(join(elsewhere, 'notes.md'), pathOf(ISSUE));
  expect((await stage.agent.fail('get_local_issue_by_id', { issue_number: '1' })).code).toBe('FORBIDDEN');
  await stage.github.api('PATCH', '/issues/1', { title: 'Changed' });
  stage.github.requests.length = 0;
  expect(JSON.stringify(await stage.agent.raw('sync_all'))).toContain('leads out of the mirror');
  expect([read(), writesSent()]).toEqual(['Private', []]);

  rmSync(pathOf(''), { recursive: true });
  symlinkSync(elsewhere, pathOf(''));
  stage.host.policy.setRule({ effect: 'external', agent: 'agent', verdict: 'deny' });
  expect((await stage.agent.fail('sync_all')).code).toBe('DENIED');
  expect(read('.gitignore')).toBe('dist');
});

test('lists that GitHub ends early do not fail the sync, or lose a comment', async () => {
  const { api, faults } = stage.github;
  const comments = [];
  rmSync(pathOf(''), { recursive: true });
  comments.push(...(await api('GET', '/issues/1/comments')));
  while (comments.length < 22) {
    const { number } = await api('POST', '/issues', { title: 'One of many' });
    comments.push(await api('POST', `/issues/${number}/comments`, { body: 'Early' }));
  }
  await api('POST', '/issues/1/comments', { body: 'Past the limit' });
  const release = await api('POST', '/releases', { tag_name: 'v9' });
  for (const [list, items] of [
    ['/issues/comments?', comments],
    ['/releases?', [release]],
  ] as const) {
    const link = (request) => `<${stage.github.url}${request.split(' ')[1]}&page=2>; rel="next"`;
    faults.push(
      (response, request) =>
        request.includes(list) &&
        response
          .writeHead(200, { 'content-type': 'application/json', link: link(request) })
          .end(JSON.stringify(items)),
      failWith(422, 'Only the first 1000 results are available.'),
    );
  }
  expect(await stage.agent.call('sync_all')).toMatchObject({
    success: true,
    summary: expect.stringMatching(/23 issues and 1 release.*only the newest releases/),
  });
  expect(read()).toContain('Past the limit');
  expect(faults).toEqual([]);
});
