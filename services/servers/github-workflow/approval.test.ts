import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stageGitHub } from '../../testing/github-host.ts';

const stage = stageGitHub({});
const writesSent = () => stage.github.requests.filter((line) => /^(?!GET|POST \/graphql)/.test(line));

async function startEditedSync() {
  await stage.github.api('POST', '/issues', { title: 'Title', body: 'Old' });
  await stage.agent.call('sync_all');
  const { filePath } = await stage.agent.call('get_local_issue_by_id', { issue_number: '1' });
  writeFileSync(filePath, readFileSync(filePath, 'utf8').replace('Old', 'Mine'));
  return { filePath, reply: stage.agent.call('sync_all'), request: await stage.host.nextRequest() };
}

test.each<[string, object, object]>([
  ['create_issue', { title: 'T', body: 'B' }, { text: 'B', subject: expect.stringContaining('"T"') }],
  ['create_discussion', { title: 'T', body: 'B' }, { text: 'B' }],
  ['manage_discussion_comment', { action: 'create', discussion_number: 1, body: 'B' }, { text: 'B' }],
  [
    'manage_issue_labels',
    { issue_number: 1, action: 'add', labels: ['bug'] },
    { changes: [{ before: [], after: ['bug'] }] },
  ],
  [
    'manage_issue_assignees',
    { issue_number: 1, action: 'add', assignees: ['@me'] },
    { changes: [{ after: ['owner'] }] },
  ],
  [
    'update_issue_relationship',
    { child_issue: 1, parent_issue: 2 },
    { changes: [{ before: 'none', after: '#2' }] },
  ],
])('%s shows what it would do, and does nothing when denied', async (tool, args, preview) => {
  for (const title of ['One', 'Two']) await stage.github.api('POST', '/issues', { title });
  const failure = stage.agent.fail(tool, args);
  const request = await stage.host.nextRequest();
  expect(request).toMatchObject({ effect: 'external', preview });
  stage.host.approvals.decide(request.id, { approved: false });
  expect((await failure).code).toBe('DENIED');
  expect(writesSent()).toEqual([]);
});

test('a comment is posted as the person edited it', async () => {
  await stage.github.api('POST', '/issues', { title: 'One' });
  const reply = stage.agent.call('manage_issue_comment', { action: 'create', issue_number: 1, body: 'Rude' });
  stage.host.approvals.decide((await stage.host.nextRequest()).id, { approved: true, edited: 'Kind' });
  await reply;
  expect(await stage.github.api('GET', '/issues/1/comments')).toMatchObject([{ body: 'Kind' }]);
});

test('a sync asks only to push, and keeps the edit when denied', async () => {
  const { filePath, reply, request } = await startEditedSync();
  expect(request.preview).toMatchObject({ changes: [{ path: '#1 body', before: 'Old', after: 'Mine' }] });
  stage.host.approvals.decide(request.id, { approved: false });
  await expect(reply).rejects.toThrow('DENIED');
  expect(readFileSync(filePath, 'utf8')).toContain('Mine');
  expect(writesSent()).toEqual([]);
});

test('a sync does not push over what GitHub got while the person decided', async () => {
  const { reply, request } = await startEditedSync();
  await stage.github.api('PATCH', '/issues/1', { body: 'Theirs' });
  stage.host.approvals.decide(request.id, { approved: true });
  expect((await reply).statistics.conflicts).toMatchObject([{ issue: 1 }]);
  expect(writesSent()).toEqual([]);
});

test('a sync does not push an edit that the person never saw', async () => {
  const { filePath, reply, request } = await startEditedSync();
  writeFileSync(filePath, readFileSync(filePath, 'utf8').replace('Mine', 'Unseen'));
  stage.host.approvals.decide(request.id, { approved: true });
  expect((await reply).success).toBe(false);
  expect(writesSent()).toEqual([]);
});
