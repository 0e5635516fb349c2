import { validate } from '@octokit/graphql-schema';
import { expect, test } from 'vitest';
import { stageGitHub } from '../../testing/github-host.ts';
import { DIFF } from '../../testing/github.ts';
import { DOCUMENTS } from './graphql.ts';

const stage = stageGitHub();
const call = (tool: string, args?: object) => stage.agent.call(tool, args);
const fail = (tool: string, args?: object) => stage.agent.fail(tool, args);
const open = (title: string, more = {}) => stage.github.api('POST', '/issues', { title, ...more });

test("every GraphQL document is valid in GitHub's schema", () => {
  expect(Object.values(DOCUMENTS).flatMap((document) => validate(document))).toEqual([]);
});

test('reports its health and permission', async () => {
  expect(await call('healthcheck')).toMatchObject({
    status: 'healthy',
    repository: stage.repository,
    tokenSource: 'GITHUB_TOKEN',
  });
  expect(await call('get_viewer_permission')).toEqual({ permission: 'ADMIN' });
});

test('creates an issue and finds it by label and assignee', async () => {
  await open('Another');
  const issue = { title: 'Café "closed" $(today) 😀', body: '`a` & <b>\n' };
  const { issueNumber, url } = await call('create_issue', {
    ...issue,
    labels: ['bug', 'ui'],
    assignees: ['@me'],
  });

  expect(await call('list_issues', { labels: 'bug, ui', assignee: 'owner' })).toMatchObject({
    count: 1,
    issues: [
      {
        ...issue,
        number: issueNumber,
        url,
        state: 'OPEN',
        author: { login: 'owner' },
        assignees: [{ login: 'owner' }],
      },
    ],
  });
  expect((await call('list_labels')).labels.map(({ name }: any) => name)).toEqual(
    expect.arrayContaining(['bug', 'ui']),
  );
});

test('pages through issues, leaves pull requests out, and says when there are more', async () => {
  await stage.github.openPullRequest('feature');
  for (let n = 0; n < 105; n++) await open(`Issue ${n}`);

  const all = await call('list_issues', { limit: 200, maxTokens: 100_000 });
  expect(new Set(all.issues.map(({ title }: any) => title))).toEqual(
    new Set(Array.from({ length: 105 }, (_, n) => `Issue ${n}`)),
  );
  expect(all.more).toBeUndefined();

  stage.github.requests.length = 0;
  expect(await call('list_issues', { limit: 3 })).toMatchObject({ count: 3, more: expect.any(String) });
  expect(stage.github.requests).toHaveLength(1);
});

test('adds and removes labels and assignees, and says when nothing changed', async () => {
  const { number: issue_number } = await open('Triage', { labels: ['bug'] });
  const labels = (action: string, ...names: string[]) =>
    call('manage_issue_labels', { issue_number, action, labels: names });
  const assignees = (action: string) =>
    call('manage_issue_assignees', { issue_number, action, assignees: ['owner'] });

  expect((await labels('add', 'area/ui #1?')).labels).toEqual(['bug', 'area/ui #1?']);
  expect((await labels('remove', 'area/ui #1?', 'BUG')).labels).toEqual([]);
  expect((await labels('remove', 'bug')).message).toContain('Nothing changed');
  expect((await assignees('add')).assignees).toEqual(['owner']);
  expect((await assignees('remove')).assignees).toEqual([]);
});

test('does not take it for success when GitHub ignores an assignee', async () => {
  const { number: issue_number } = await open('Triage');
  stage.github.faults.push(
    (response, request) =>
      request.startsWith('POST') && response.writeHead(201, { 'content-type': 'application/json' }).end('{}'),
  );
  const { error } = await fail('manage_issue_assignees', {
    issue_number,
    action: 'add',
    assignees: ['outsider'],
  });
  expect(error).toContain('did not add outsider');
});

test('writes a comment, and rewrites it by number or node id', async () => {
  const pr_number = await stage.github.openPullRequest('feature');
  const bodies = async () =>
    (await call('get_conversation', { pr_number })).comments.nodes.map(({ body }: any) => body);

  const { commentId } = await call('manage_issue_comment', {
    action: 'create',
    pr_number,
    body: 'One',
    agent: 'Bot',
  });
  expect(await bodies()).toEqual(['**Input from Bot:**\n\nOne']);
  await call('manage_issue_comment', { action: 'update', comment_id: commentId, body: 'Two' });
  expect(await bodies()).toEqual(['Two']);
  const { node_id } = await stage.github.api('GET', `/issues/comments/${commentId}`);
  await call('manage_issue_comment', { action: 'update', comment_id: node_id, body: 'Three' });
  expect(await bodies()).toEqual(['Three']);
  const masked = { action: 'update', comment_id: commentId, body: 'Key: [masked:0123abcd]' };
  expect((await fail('manage_issue_comment', masked)).error).toContain('[masked:0123abcd]');
  expect(await bodies()).toEqual(['Three']);

  for (const args of [{}, { pr_number, issue_number: 1 }, { action: 'update' }]) {
    expect((await fail('manage_issue_comment', { action: 'create', body: 'x', ...args })).code).toBe(
      'INVALID_ARGUMENT',
    );
  }
});

test('tells open, closed and merged pull requests apart, and gives a diff as text', async () => {
  const { github } = stage;
  const numbers = {
    open: await github.openPullRequest('a'),
    closed: await github.openPullRequest('b'),
    merged: await github.openPullRequest('c'),
  };
  await github.api('PATCH', `/pulls/${numbers.closed}`, { state: 'closed' });
  await github.api('PUT', `/pulls/${numbers.merged}/merge`, {});

  for (const [state, number] of Object.entries(numbers)) {
    expect((await call('list_pull_requests', { state })).pullRequests).toMatchObject([
      { number, state: state.toUpperCase() },
    ]);
  }
  expect((await call('list_pull_requests', { state: 'all' })).count).toBe(3);
  expect(await call('get_pull_request_diff', { pr_number: numbers.open })).toBe(DIFF);
});

test('sets, replaces and clears a parent and blockers', async () => {
  for (const title of ['Child', 'First', 'Second']) await open(title);
  const relate = (args: object) => call('update_issue_relationship', { child_issue: 1, ...args });

  expect(await relate({ parent_issue: 2 })).toMatchObject({ childIssue: 1, parentIssue: 2 });
  expect((await fail('update_issue_relationship', { child_issue: 1, parent_issue: 3 })).code).toBe(
    'CONFLICT',
  );
  expect(await relate({ parent_issue: 3, replace_parent: true })).toMatchObject({ oldParent: 2 });
  expect(await relate({})).toMatchObject({ oldParent: 3 });
  expect((await relate({})).message).toContain('Nothing changed');

  const relationship_type = 'blocked_by';
  await relate({ relationship_type, parent_issue: 2 });
  expect((await relate({ relationship_type, parent_issue: 3 })).message).toContain('blocked by: #2, #3');
  await relate({ relationship_type });
  expect((await relate({ relationship_type })).message).toBe('Nothing changed. #1, blocked by: none.');
  expect((await fail('update_issue_relationship', { child_issue: 99 })).code).toBe('NOT_FOUND');
});

test('starts a discussion and comments on it', async () => {
  const { discussionNumber: discussion_number, url } = await call('create_discussion', {
    title: 'T',
    body: 'B',
    category: 'q&a',
  });
  expect(url).toContain('Q&A');
  const { commentId } = await call('manage_discussion_comment', {
    action: 'create',
    discussion_number,
    body: 'One',
  });
  const update = { action: 'update', comment_id: commentId, body: 'Two' };
  expect((await call('manage_discussion_comment', update)).url).toBe(`${url}#Two`);
  expect((await fail('create_discussion', { title: 'T', body: 'B', category: 'News' })).hint).toContain(
    'Ideas, Q&A',
  );

  process.env.GITHUB_REPOSITORY = (await stage.github.newRepository()).GITHUB_REPOSITORY;
  expect((await fail('manage_discussion_comment', update)).code).toBe('NOT_FOUND');
});
