import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { TEST_MODEL } from '../../../scripts/test-services.ts';
import { stopListening } from '../../base/net/listen.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { filesIn } from '../../testing/disk.ts';
import { tempFolder } from '../../testing/host.ts';
import { connectMemory } from '../../testing/memory.ts';
import { bagOfWords, startModelServer } from '../../testing/models.ts';
import { downloadModel } from './model-files.ts';

afterEach(() => vi.unstubAllEnvs());

async function start(embeddings) {
  const host = await startAttendedHost({ embeddings });
  onTestFinished(() => host.close());
  const agent = await connectMemory(host);
  return { host, agent, query: (query) => agent.call('query_raw_memories', { query }) };
}

/** Serves the test model as the hub does. `sendWeights` decides how the large file goes. */
async function startHub(sendWeights) {
  const server = createServer((request, response) => {
    const file = request.url.replace(`/${TEST_MODEL.model}/resolve/main/`, '');
    const bytes = readFileSync(join(TEST_MODEL.folder, file));
    response.setHeader('content-length', bytes.length);
    if (file.endsWith('.onnx')) sendWeights(response, bytes);
    else response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => stopListening(server));
}

describe('the local model', () => {
  test('is downloaded on first use, with progress, while the text is already safe', async () => {
    let sendRest;
    await startHub((response, bytes) => {
      const half = Math.ceil(bytes.length / 2);
      response.write(bytes.subarray(0, half));
      sendRest = () => response.end(bytes.subarray(half));
    });
    const { agent, query } = await start({});
    expect((await agent.call('healthcheck')).embeddings).toEqual({ state: 'idle', model: TEST_MODEL.model });
    await agent.remember('The puppy barked all night.');
    await agent.remember('Interest rates rose again.', 'other');
    await expect
      .poll(() => agent.call('healthcheck'))
      .toMatchObject({ pendingEmbeddings: 2, embeddings: { state: 'downloading', progress: 50 } });
    expect(await query('puppy')).toMatchObject({
      count: 1,
      mode: 'keyword',
      note: expect.stringContaining('50% downloaded'),
    });

    sendRest();
    await agent.untilEmbedded();
    expect((await agent.search('noisy dog'))[0]).toContain('puppy');
    expect((await agent.call('healthcheck')).embeddings).toMatchObject({ state: 'ready', width: 384 });
    const { files } = await agent.call('manage_database_backup', { action: 'export', include: ['memories'] });
    expect(JSON.parse(readFileSync(files[0], 'utf8').split('\n')[0]).embedding).toHaveLength(384);
  });

  test.each([
    [
      'is cut off',
      (response, bytes) => response.write(bytes.subarray(0, 1000), () => response.destroy()),
      'could not be downloaded',
    ],
    [
      'is altered',
      (response, bytes) => response.setHeader('etag', `"${'0'.repeat(64)}"`).end(bytes),
      'checksum',
    ],
  ])('leaves no weights if its download %s', async (_, send, problem) => {
    await startHub(send);
    const folder = tempFolder();
    await expect(downloadModel({ model: TEST_MODEL.model, folder })).rejects.toThrow(problem);
    expect(
      filesIn(folder)
        .map((file) => basename(file))
        .sort(),
    ).toEqual(['tokenizer.json', 'tokenizer_config.json']);
  });

  test('leaves keywords working if its folder is empty or damaged', async () => {
    const damaged = tempFolder();
    cpSync(TEST_MODEL.folder, damaged, { recursive: true });
    writeFileSync(join(damaged, 'onnx', 'model_quantized.onnx'), 'not a model');
    for (const [folder, problem] of [
      [tempFolder(), 'has no onnx/model.onnx'],
      [damaged, 'failed'],
    ]) {
      const { agent, query } = await start({ folder });
      await agent.remember('Still here.');
      await expect
        .poll(() => agent.call('healthcheck'))
        .toMatchObject({ status: 'degraded', pendingEmbeddings: 1 });
      expect(await query('here')).toMatchObject({
        count: 1,
        mode: 'keyword',
        note: expect.stringContaining(problem),
      });
    }
  });
});

describe('an OpenAI-compatible endpoint', () => {
  async function startWithEndpoint(more = {}) {
    const server = await startModelServer();
    onTestFinished(() => server.close());
    const started = await start({ provider: 'openai', url: server.url, model: 'small', ...more });
    await started.agent.remember('alpha beta');
    await started.agent.untilEmbedded();
    return { ...started, server };
  }

  test('gets the key and the prefixes, and catches up after an outage', async () => {
    vi.stubEnv('TEST_EMBEDDING_KEY', 'key-1');
    const { agent, query, server } = await startWithEndpoint({
      apiKeyEnv: 'TEST_EMBEDDING_KEY',
      queryPrefix: 'query: ',
    });
    await query('alpha');
    expect(server.requests).toEqual(
      ['alpha beta', 'query: alpha'].map((text) => ({
        path: '/v1/embeddings',
        authorization: 'Bearer key-1',
        body: { model: 'small', input: [text] },
      })),
    );
    server.status = 503;
    await agent.remember('gamma', 'other');
    expect(await query('gamma')).toMatchObject({
      count: 1,
      mode: 'keyword',
      note: expect.stringContaining('503'),
    });
    server.status = 200;
    expect((await query('gamma')).mode).toBe('hybrid');
    await agent.untilEmbedded();
  });

  test.each([[[null, 1]], [[1e300, 1]], [[]]])('is not believed when it gives %j', async (vector) => {
    const { query, server } = await startWithEndpoint();
    server.embed = () => vector;
    expect(await query('alpha')).toMatchObject({ count: 1, mode: 'keyword' });
  });

  test('cannot change its width unnoticed, and a deliberate change embeds again', async () => {
    const { host, agent, query, server } = await startWithEndpoint();
    server.embed = (text) => bagOfWords(text, 24);
    expect(await query('alpha')).toMatchObject({
      mode: 'keyword',
      note: expect.stringMatching(/gives 24 numbers, not 16.*revision/),
    });

    host.settings.save(['embeddings', 'revision'], '2');
    server.requests.length = 0;
    await agent.untilEmbedded();
    expect(server.requests.map(({ body }) => body.input)).toEqual([['alpha beta']]);
    expect((await query('alpha')).mode).toBe('hybrid');
    const tables = new Set(filesIn(host.home).flatMap((file) => /vectors-\w+/.exec(file) ?? []));
    expect(tables.size).toBe(1);
  });
});
