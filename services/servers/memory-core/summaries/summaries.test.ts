import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startAttendedHost } from '../../../testing/attended-host.ts';
import { connectMemory, neoMemory } from '../../../testing/memory.ts';
import { startModelServer } from '../../../testing/models.ts';

let host, model, agent;
const SENTENCES = ['The cart total was wrong.', 'Fixed the rounding bug in the cart total.'];
const summaries = async (args?) => (await agent.call('get_all_summaries', args)).summaries;

beforeAll(async () => {
  model = await startModelServer();
  host = await startAttendedHost({ allow: ['destroy'] });
});
afterAll(() => Promise.all([host.close(), model.close()]));
beforeEach(async () => {
  agent = await connectMemory(host);
  await agent.remember(SENTENCES[0], 's', { prompt: 'Why is the total off?' });
  await agent.remember(SENTENCES[1]);
});

test('with no model a summary quotes the conversation, is labelled, and has no scores', async () => {
  const title = 'Why is the total off?';
  expect(await agent.call('summarize_sessions')).toMatchObject({
    processed: 1,
    sessions: [{ sessionId: 's', summaryId: 'summary_s', title, memoryCount: 2, source: 'extractive' }],
  });
  expect(await summaries()).toEqual([
    {
      id: 'summary_s',
      sessionId: 's',
      timestamp: expect.any(String),
      title,
      summary: SENTENCES.join(' '),
      category: 'bugfix',
      memoryCount: 2,
      technologies: [],
      source: 'extractive',
    },
  ]);
  expect((await agent.call('summarize_sessions')).processed).toBe(0);
  await agent.remember('One more thing.');
  expect((await agent.call('summarize_sessions')).sessions).toMatchObject([{ memoryCount: 3 }]);
  expect((await agent.fail('summarize_sessions', { sessionId: 'nobody' })).code).toBe('NOT_FOUND');
});

test('old conversations are summarized only with includeAll', async () => {
  await agent.call(
    'manage_database_backup',
    agent.backupOf([neoMemory('m', 'Long ago.', { sessionId: 'old' })]),
  );
  expect((await agent.call('summarize_sessions')).sessions).toMatchObject([{ sessionId: 's' }]);
  expect((await agent.call('summarize_sessions', { includeAll: true })).sessions).toMatchObject([
    { sessionId: 'old' },
  ]);
  expect((await summaries()).map(({ sessionId }) => sessionId)).toEqual(['s', 'old']);
});

test("an agent's summary is found, filtered, kept from extracts, and erased", async () => {
  await agent.call('summarize_sessions', {
    sessionId: 's',
    summary: 'Money is now in cents.',
    category: 'refactoring',
  });
  await agent.remember('Later.');
  expect(await agent.call('summarize_sessions')).toMatchObject({
    processed: 0,
    note: expect.stringContaining('Kept 1'),
  });
  expect((await agent.call('query_summaries', { query: 'cents' })).results).toMatchObject([
    { source: 'agent' },
  ]);
  expect((await agent.call('query_summaries', { query: 'cents', category: 'bugfix' })).count).toBe(0);
  expect(await summaries({ category: 'bugfix' })).toEqual([]);
  expect((await agent.call('delete_all_summaries')).deleted).toBe(1);
  expect([await summaries(), (await agent.responses()).length]).toEqual([[], 3]);
});

test("a new summary takes the place of its conversation's, whatever the ids", async () => {
  const imported = (id, sessionId) => ({
    id,
    document: 'Old.',
    metadata: { sessionId, timestamp: 1, memoryCount: 1 },
  });
  await agent.call(
    'manage_database_backup',
    agent.backupOf([imported('own', 's'), imported('summary_s', 'other')]),
  );
  await agent.call('summarize_sessions', { sessionId: 's', summary: 'New.' });
  expect(await summaries()).toMatchObject([
    { sessionId: 's', summary: 'New.' },
    { sessionId: 'other', summary: 'Old.' },
  ]);
});

test('a conversation with the longest id does not stop the summarizing', async () => {
  await agent.remember(SENTENCES[0], 'x'.repeat(1000));
  expect((await agent.call('summarize_sessions')).processed).toBe(2);
});

describe('with a chat model', () => {
  beforeAll(() => host.settings.save(['chat'], { url: model.url, model: 'writer' }));

  test.each([
    [
      '```json\n{"title":"Cents","summary":"Uses cents.","category":"bugfix","quality":99}\n```',
      'Cents',
      'bugfix',
    ],
    ['{"summary":"Uses cents.","category":"triumph"}', 'Uses cents.', 'other'],
    ['<think>{a}</think>Uses cents.', 'Uses cents.', 'other'],
  ])('the answer %j is read', async (answer, title, category) => {
    model.chat = () => answer;
    await agent.call('summarize_sessions');
    const [summary] = await summaries();
    expect(summary).toMatchObject({ title, category, summary: 'Uses cents.', source: 'model' });
    expect(summary).not.toHaveProperty('quality');
    expect(model.requests.at(-1).body.messages[1].content).toContain(SENTENCES[1]);
  });

  test('a failure is named, and the model gets another turn later', async () => {
    model.status = 503;
    expect(await agent.call('summarize_sessions')).toMatchObject({
      sessions: [{ source: 'extractive' }],
      note: expect.stringContaining('answered 503'),
    });
    model.status = 200;
    expect((await agent.call('summarize_sessions')).sessions).toMatchObject([{ source: 'model' }]);
  });

  test('a summary that an agent writes while the model fails is not replaced by an extract', async () => {
    model.chat = async () => {
      await agent.call('summarize_sessions', { sessionId: 's', summary: 'By hand.' });
      model.status = 503;
      return '';
    };
    await agent.call('summarize_sessions');
    model.status = 200;
    expect(await summaries()).toMatchObject([{ summary: 'By hand.' }]);
  });

  test('a memory that is erased while the model writes does not live on', async () => {
    const { id } = await agent.remember('Forget me.');
    model.chat = async () => {
      await agent.call('delete_memory', { id });
      return 'Forget me.';
    };
    expect((await agent.call('summarize_sessions')).processed).toBe(0);
    expect(await summaries()).toEqual([]);
  });
});
