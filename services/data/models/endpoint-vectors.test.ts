import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { knowledgeAgent } from '../../testing/knowledge.ts';
import { connectMemory, neoMemory } from '../../testing/memory.ts';
import { startModelServer } from '../../testing/models.ts';
import { tempProject } from '../../testing/project.ts';

let host;
let server;
let revision = 0;
beforeAll(async () => {
  server = await startModelServer();
  host = await startAttendedHost({ embeddings: { provider: 'openai', url: server.url, model: 'm' } });
});
afterAll(() => Promise.all([host.close(), server.close()]));
beforeEach(() => {
  // A new revision is a new embedder, which has learned no limits.
  host.settings.save(['embeddings', 'revision'], String(++revision));
  server.requests.length = 0;
});

const LONG = `walrus ${'tusk and whisker '.repeat(200)}`;
const isLong = (text) => text.length > 1000;
const when = (refuses, status, message) => (input) => (refuses(input) ? { status, message } : undefined);

const SERVERS = {
  'TEI, for a long text': when((input) => input.some(isLong), 413, '`inputs` must have less than 512 tokens'),
  'TEI, for a batch': when((input) => input.length > 8, 413, 'batch size > maximum allowed batch size 8'),
  'llama.cpp': when((input) => input.some(isLong), 500, 'input is too large to process'),
  'a server that limits the whole request': when(
    (input) => input.join('').length > 1500,
    400,
    'max tokens per request',
  ),
};

async function importNotes(extra) {
  const agent = await connectMemory(host);
  const notes = Array.from({ length: 70 }, (_, n) => neoMemory(`m${n}`, `note ${n}`));
  await agent.call('manage_database_backup', agent.backupOf(notes.toSpliced(20, 0, neoMemory('odd', extra))));
  await agent.untilEmbedded();
  return agent;
}

test.each(Object.keys(SERVERS))('every text is embedded within the limits of %s', async (name) => {
  server.refuse = SERVERS[name];
  const agent = await importNotes(LONG);
  expect(await agent.call('healthcheck')).toMatchObject({ status: 'healthy', pendingEmbeddings: 0 });
  expect(server.requests.length).toBeLessThan(25);
  const reply = await agent.whole('query_raw_memories', { query: LONG });
  expect(reply.mode).toBe('hybrid');
  expect(reply.note).toBeUndefined();

  const knowledge = await knowledgeAgent(host, tempProject({ 'a.md': LONG, 'b.md': 'A short text.' }));
  expect((await knowledge.call('manage_knowledge_base', { action: 'embed' })).message).toMatch(
    /by keywords and by meaning\.$/,
  );
});

test('a text that is refused at any length blocks no other, and is reported until it is taken', async () => {
  server.refuse = when(
    (input) => input.some((text) => text.includes('poison')),
    500,
    'unsupported value: NaN',
  );
  const agent = await importNotes('poison pill');
  expect(await agent.call('healthcheck')).toMatchObject({
    status: 'degraded',
    problems: [expect.stringMatching(/refuses to embed 1 text.*"odd".*NaN/)],
  });
  expect(await agent.whole('query_raw_memories', { query: 'pill' })).toMatchObject({
    mode: 'hybrid',
    note: expect.stringContaining('1 text not embedded'),
  });
  expect(await agent.call('query_raw_memories', { query: 'poison' })).toMatchObject({ mode: 'keyword' });

  const knowledge = await knowledgeAgent(host, tempProject({ 'a.md': 'poison', 'b.md': 'A short text.' }));
  expect((await knowledge.call('manage_knowledge_base', { action: 'embed' })).message).toContain(
    'refuses 1 passage',
  );

  server.refuse = () => undefined;
  await agent.call('manage_database_backup', {
    ...agent.backupOf([neoMemory('new', 'more')]),
    reEmbed: true,
  });
  await agent.untilEmbedded();
  expect((await agent.call('healthcheck')).status).toBe('healthy');
});

test('an outage is not taken for a refusal', async () => {
  server.refuse = () => ({ status: 500, message: 'The model has crashed.' });
  const agent = await connectMemory(host);
  await agent.remember(LONG);
  await expect
    .poll(() => agent.call('healthcheck'))
    .toMatchObject({
      pendingEmbeddings: 1,
      problems: [expect.stringContaining('has crashed')],
    });
  expect(server.requests.map(({ body }) => body.input)).toEqual([[LONG], ['ping']]);
  server.refuse = () => undefined;
  await agent.search('walrus');
  await agent.untilEmbedded();
  expect(server.requests.at(-1).body.input).toEqual([LONG]);
});

test('an outage that only a search has met shows in health, until a search works again', async () => {
  const agent = await connectMemory(host);
  server.refuse = () => ({ status: 503, message: 'Loading.' });
  await agent.search('anything');
  expect(await agent.call('healthcheck')).toMatchObject({
    status: 'degraded',
    problems: [expect.stringContaining('Loading.')],
  });
  server.refuse = () => undefined;
  await agent.search('anything');
  expect((await agent.call('healthcheck')).status).toBe('healthy');
});
