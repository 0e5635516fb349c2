import { afterAll, describe, expect, test } from 'vitest';
import { sharedKnowledgeHost } from '../../testing/knowledge.ts';
import { startModelServer, WITH_MODEL } from '../../testing/models.ts';
import { writeFiles } from '../../testing/project.ts';

const FILES = {
  'src/a.js':
    '// Waits twice as long after each failed attempt.\nexport function backoff(n) {\n  return 2 ** n;\n}\n',
  'src/b.js':
    '// Adds up the prices in the basket.\nexport function total(items) {\n  return sum(items);\n}\n',
  'src/c.js':
    '// Checks the password and starts a session.\nexport function login(user) {\n  return verify(user);\n}\n',
};

describe('with the real model', () => {
  const agentIn = sharedKnowledgeHost(() => ({ config: WITH_MODEL }));

  test('a question that shares no word with the code finds it, even past a word shared by chance', async () => {
    const agent = await agentIn(FILES);
    expect(await agent.call('manage_knowledge_base', { action: 'embed' })).toMatchObject({
      pendingEmbeddings: 0,
    });
    const ask = (query, type) => agent.call('query_documents', { query, type });
    expect(await ask('shopping cart cost')).toMatchObject({ topResult: 'src/b.js', mode: 'hybrid' });
    expect(await ask('user shopping cart cost estimate')).toMatchObject({ topResult: 'src/b.js' });
    expect(await ask('exponential retry delay')).toMatchObject({ topResult: 'src/a.js' });
    expect(await ask('shopping cart cost', 'guide')).toMatchObject({ results: [] });
  });
});

describe('with an endpoint', async () => {
  const server = await startModelServer();
  afterAll(() => server.close());
  const endpoint = { url: server.url, model: 'mock' };
  const agentIn = sharedKnowledgeHost(() => ({
    config: { chat: endpoint, embeddings: { provider: 'openai', ...endpoint } },
  }));
  const sentTo = (path) => server.requests.splice(0).filter((request) => request.path.endsWith(path));

  test('only new text is embedded again', async () => {
    const agent = await agentIn(FILES);
    await agent.call('manage_knowledge_base', { action: 'embed' });
    sentTo('/embeddings');
    writeFiles(agent.project, { 'src/a.js': `function jitter() {\n  return 1;\n}\n\n${FILES['src/a.js']}` });
    await agent.call('manage_knowledge_base', { action: 'embed' });
    expect(sentTo('/embeddings').flatMap(({ body }) => body.input)).toEqual([
      expect.stringContaining('jitter'),
    ]);
  });

  test('an answer comes from numbered passages, and unsound citations are pointed out', async () => {
    const agent = await agentIn(FILES);
    const ask = (reply) => {
      server.chat = () => reply;
      return agent.call('ask_knowledge_base', { query: 'How does login work?', limit: 2 });
    };
    const answer = await ask('It verifies `users[7]` [1].');
    expect(answer).toMatchObject({ kind: 'answer', answer: 'It verifies `users[7]` [1].', model: 'mock' });
    expect(answer.warning).toBeUndefined();
    expect(answer.references[0]).toMatchObject({
      name: 'login',
      source: 'src/c.js',
      startLine: 1,
      endLine: 4,
    });
    expect(sentTo('/chat/completions')[0].body.messages[1].content).toContain(
      `[1] src/c.js:1-4\n${FILES['src/c.js']}`,
    );
    expect((await ask('By magic [1][9].')).warning).toContain('[9]');
    expect((await ask('By magic.')).warning).toContain('cites no passage');
  });

  test('a token in the source reaches neither the chat model nor an excerpt, not even in part', async () => {
    const token = `ghp_${'Zq8x'.repeat(9)}`;
    const agent = await agentIn({ 'a.js': `deploy(${'1, '.repeat(26)}'${token}');` });
    const replies = [
      await agent.search('deploy'),
      await agent.call('ask_knowledge_base', { query: 'deploy' }),
    ];
    const seen = JSON.stringify([replies, sentTo('/chat/completions')]);
    expect(seen).toContain('[masked:');
    expect(seen).not.toContain('Zq8x');
  });

  test('while the endpoint fails, keywords and excerpts still work, and the backlog shows', async () => {
    server.status = 400;
    const agent = await agentIn(FILES);
    expect(await agent.sync()).toMatchObject({ pendingEmbeddings: 3 });
    expect(await agent.call('ask_knowledge_base', { query: 'login' })).toMatchObject({
      kind: 'excerpts',
      mode: 'keyword',
      warning: expect.stringContaining('The model is busy'),
      references: [{ source: 'src/c.js' }],
    });
    await expect
      .poll(() => agent.call('healthcheck'))
      .toMatchObject({ status: 'degraded', pendingEmbeddings: 3 });
    server.status = 200;
    await agent.call('manage_knowledge_base', { action: 'embed' });
    expect(await agent.call('healthcheck')).toMatchObject({ status: 'healthy', pendingEmbeddings: 0 });
  });
});
