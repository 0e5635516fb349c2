import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { sightline } from '../testing/command-line.ts';
import { serve, tempFolder } from '../testing/host.ts';
import { connectHttp } from '../testing/mcp-client.ts';
import { startModelServer } from '../testing/models.ts';
import { tempProject } from '../testing/project.ts';

/** Runs first in each process and thread. It notes every TCP connection, and lets none leave loopback. */
const recorder = (log: string) => `
  import { appendFileSync } from 'node:fs';
  import { Socket } from 'node:net';
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    const [first, second] = args.flat();
    const { host, port, path } = typeof first === 'object' ? first : { port: first, host: second };
    if (!path) appendFileSync(${JSON.stringify(log)}, host + ':' + port + '\\n');
    if (!path && host !== '127.0.0.1') throw new Error('This test allows loopback only.');
    return connect.apply(this, args);
  };`;

test('from start to stop, the host and its commands connect only to what the person has set up', async () => {
  const [log, preload] = ['connections.txt', 'recorder.mjs'].map((name) => join(tempFolder(), name));
  writeFileSync(preload, recorder(log));
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(preload)}` };
  const model = await startModelServer();
  onTestFinished(() => model.close());
  const config = { embeddings: { provider: 'openai', url: model.url, model: 'words' } };
  const host = await serve({ config, env });
  onTestFinished(() => host.close());

  const agent = await connectHttp(host, { project: tempProject({ 'a.md': 'walrus' }) });
  await agent.call('add_memory', { prompt: '', thought: '', response: 'walrus' });
  for (const tool of ['query_raw_memories', 'query_documents']) await agent.call(tool, { query: 'walrus' });
  await agent.call('run_script', { code: 'return tools.healthcheck({});' });
  await agent.close();
  for (const command of ['--version', 'status', 'stop'])
    expect((await sightline(host.home, [command], { env })).code, command).toBe(0);

  expect(new Set(readFileSync(log, 'utf8').trim().split('\n'))).toEqual(
    new Set([model.url, host.address.mcpUrl].map((url) => new URL(url).host)),
  );
});
