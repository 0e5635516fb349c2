import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { Upkeep } from '../../data/store/upkeep.ts';
import { digestOf } from '../../data/store/vector-table.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { filesHolding, filesIn } from '../../testing/disk.ts';
import { connectMemory, neoMemory } from '../../testing/memory.ts';
import { startModelServer } from '../../testing/models.ts';

let host;
let model;
beforeAll(async () => {
  // Compaction would often remove the old text too, and so hide an erasure that had left it behind.
  vi.spyOn(Upkeep.prototype, 'run').mockResolvedValue();
  model = await startModelServer();
  host = await startAttendedHost({
    allow: ['destroy'],
    embeddings: { provider: 'openai', url: model.url, model: 'm' },
  });
});
afterAll(() => Promise.all([host.close(), model.close()]));

test('deleting takes the text out of every file, and its summary with it', async () => {
  const agent = await connectMemory(host);
  const { id } = await agent.remember('The vault opens with Wombat7quartz, see src/wombat7quartz.ts.');
  await agent.remember('A harmless vault note.');
  await agent.call('summarize_sessions');
  await agent.search('Wombat7quartz');
  expect(filesHolding(host.home, 'Wombat7quartz')).not.toEqual([]);

  expect(await agent.call('delete_memory', { id })).toMatchObject({ deleted: 1, deletedSummaries: 1 });
  expect(filesHolding(host.home, 'Wombat7quartz')).toEqual([]);
  expect(await agent.search('vault')).toEqual(['A harmless vault note.']);
  expect((await agent.fail('delete_memory', {})).code).toBe('INVALID_ARGUMENT');
  expect(await agent.call('delete_memory', { sessionId: 's' })).toMatchObject({ deleted: 1 });
  expect(await agent.responses()).toEqual([]);
});

const CHANGES = {
  update: (_, id) => [
    'update_memories',
    { updates: [{ id, metadata: { response: 'The port in src/app.ts is new.' } }] },
  ],
  delete: (_, id) => ['delete_memory', { id }],
  merge: (agent, id) => [
    'manage_database_backup',
    agent.backupOf([neoMemory(id, 'The port in src/app.ts is new.')]),
  ],
  replace: (agent) => [
    'manage_database_backup',
    { ...agent.backupOf([neoMemory('n', 'See src/app.ts.')]), mode: 'replace' },
  ],
};

test.each(Object.keys(CHANGES))('after a %s, no tool and no file has the old fact', async (change) => {
  const agent = await connectMemory(host);
  const fact = `Gecko7${change}`;
  const { id } = await agent.remember(`The port in src/app.ts is ${fact}, see src/${fact}.ts.`);
  await agent.remember('The tests of src/app.ts pass.');
  await agent.call('summarize_sessions', { sessionId: 's', summary: `The port is ${fact}.` });
  await agent.call('mutate_frontier', { targetNodeId: 'summary_s' });
  await agent.untilEmbedded();

  const values = {
    query: 'port',
    sessionId: 's',
    id: 'src/app.ts',
    nodeId: 'src/app.ts',
    targetId: 'src/app.ts',
  };
  async function toolsThatTell() {
    const telling = [];
    for (const [name, [{ effect, input }]] of resolveToolSet('memory-core')) {
      if (effect !== 'read' || name === 'wait_for_approval') continue;
      const args = Object.fromEntries((input.required ?? []).map((key) => [key, values[key]]));
      if (new RegExp(fact, 'i').test(JSON.stringify(await agent.whole(name, args)))) telling.push(name);
    }
    return telling;
  }
  expect((await toolsThatTell()).length).toBeGreaterThan(7);
  expect(filesHolding(host.home, fact)).not.toEqual([]);

  await agent.call(...CHANGES[change](agent, id));
  expect(await toolsThatTell()).toEqual([]);
  expect(filesHolding(host.home, fact)).toEqual([]);
  await agent.call('summarize_sessions', { includeAll: true });
  expect(await toolsThatTell()).toEqual([]);
});

test('a correction takes the old vector at once, even while the model is down', async () => {
  const agent = await connectMemory(host);
  const { id } = await agent.remember('alpha');
  await agent.untilEmbedded();
  model.refuse = (input) => (input.includes('beta') ? { status: 503, message: 'Busy.' } : undefined);
  await agent.call('update_memories', { updates: [{ id, metadata: { response: 'beta' } }] });
  expect(await agent.search('alpha')).toEqual([]);
  model.refuse = () => undefined;
  expect(await agent.search('alpha')).toEqual(['beta']);
});

test('a summary stays through an update that leaves the text alone, and goes with a moved memory', async () => {
  const agent = await connectMemory(host);
  const { id } = await agent.remember('A fact.');
  await agent.call('summarize_sessions');
  const update = (metadata) => agent.call('update_memories', { updates: [{ id, metadata }] });
  expect(await update({ timestamp: 5 })).toEqual({ updated: 1, unchanged: 0 });
  expect((await update({ reviewed: true })).note).toContain('reviewed');
  expect((await agent.call('get_all_summaries')).total).toBe(1);
  expect(await update({ sessionId: 'other' })).toMatchObject({ deletedSummaries: 1 });
});

test('a summary that a model was writing during a correction is not saved', async () => {
  host.settings.save(['chat'], { url: model.url, model: 'chat' });
  const agent = await connectMemory(host);
  const { id } = await agent.remember('The port is 3000.');
  model.chat = async () => {
    await agent.call('update_memories', { updates: [{ id, metadata: { response: 'The port is 4000.' } }] });
    return 'The port is 3000.';
  };
  expect(await agent.call('summarize_sessions')).toMatchObject({
    processed: 0,
    note: expect.stringContaining('changed meanwhile'),
  });
  expect((await agent.call('get_all_summaries')).total).toBe(0);
});

test('a mistaken field or type is an error that changes nothing', async () => {
  const agent = await connectMemory(host);
  const { id } = await agent.remember('Kept.');
  await agent.call('summarize_sessions', { summary: 'Kept.', sessionId: 's' });
  for (const [kind, metadata, problem] of [
    ['memories', { respones: 'x' }, 'Did you mean "response"?'],
    ['memories', { Prompt: 'x' }, 'Did you mean "prompt"?'],
    ['memories', { session_id: 'x' }, 'Did you mean "sessionId"?'],
    ['memories', { thoughts: null }, 'Did you mean "thought"?'],
    ['memories', { text: 'x' }, 'no field "text"'],
    ['memories', { agent: 5 }, 'metadata.agent'],
    ['memories', { amountToolCalls: 'many' }, 'expected a number'],
    ['summaries', { summary: 'x' }, 'no field "summary"'],
    ['summaries', { titel: 'x' }, 'Did you mean "title"?'],
  ]) {
    const updates = [{ id: kind === 'memories' ? id : 'summary_s', metadata }];
    expect(await agent.fail('update_memories', { kind, updates })).toMatchObject({
      code: 'INVALID_ARGUMENT',
      error: expect.stringContaining(problem),
    });
  }
  expect(await agent.responses()).toEqual(['Kept.']);
});

test('an erasure takes the vectors of a model that is no longer in use', async () => {
  const agent = await connectMemory(host);
  const own = () => filesIn(host.home).filter((file) => file.includes(`${digestOf(agent.project)}.vectors-`));
  const { id } = await agent.remember('Private.');
  await agent.untilEmbedded();
  expect(own()).not.toEqual([]);
  host.settings.save(['embeddings'], { provider: 'none' });
  await agent.call('delete_memory', { id });
  expect(own()).toEqual([]);
});
