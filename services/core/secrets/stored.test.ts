import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { storedText } from '../../testing/disk.ts';
import { knowledgeAgent } from '../../testing/knowledge.ts';
import { connectMemory } from '../../testing/memory.ts';
import { tempProject, writeFiles } from '../../testing/project.ts';

let host;
beforeAll(async () => {
  host = await startAttendedHost();
});
afterAll(() => host.close());

async function agentIn(files) {
  const agent = await knowledgeAgent(host, tempProject(files));
  onTestFinished(() => agent.close());
  return agent;
}

test("a file's secrets are neither stored in the index nor found, and its lines keep their numbers", async () => {
  const agent = await agentIn({
    'compose.yml': 'services:\n  walrus:\n    environment:\n      POSTGRES_PASSWORD: leakedyaml\n',
    'setup.cfg': '[walrus]\nlower_secret=leakedenv\nSPACED_SECRET = leakedspaced\n',
    'db.js': `// walrus\nconnect(${'1, '.repeat(28)}{ password: 'leakedsource${'x'.repeat(90)}' });\n`,
    'keys.py': `# walrus\nSECRET = """\n${'leakedblock\n'.repeat(200)}"""\n\ndef narwhal():\n    token = await get_token()\n`,
  });
  const found = await agent.search('walrus password secret');
  expect(found).toHaveLength(4);
  const documents = await agent.call('list_documents', { maxTokens: 100_000 });
  expect(JSON.stringify(found)).toContain('POSTGRES_PASSWORD: [masked:');
  expect(JSON.stringify([found, documents]) + storedText(host.home)).not.toContain('leaked');

  const [{ excerpt, excerptLine }] = await agent.search('narwhal');
  expect({ excerpt, excerptLine }).toEqual({
    excerpt: 'def narwhal():\n    token = await get_token()',
    excerptLine: 205,
  });
});

test("a memory's secrets are not stored, whether it is added, corrected or imported", async () => {
  const agent = await connectMemory(host);
  onTestFinished(() => agent.close());
  const { id } = await agent.remember('Set lower_secret=leakedenv and {"apiKeys": ["leakedlist"]}.');
  await agent.call('update_memories', {
    updates: [{ id, metadata: { thought: "password: 'leakedsource'", token: { access: 'leakedobject' } } }],
  });
  const metadata = { prompt: '', thought: '', response: 'DB_PASSWORD: leakedyaml', sessionId: 's' };
  await agent.call(
    'manage_database_backup',
    agent.backupOf([{ id: 'old', metadata: { ...metadata, timestamp: 1 } }]),
  );

  expect((await agent.responses()).map((text) => text.replace(/\[masked:\w+\]/g, '*'))).toEqual([
    'DB_PASSWORD: *',
    'Set lower_secret=* and {"apiKeys": ["*"]}.',
  ]);
  expect(storedText(host.home)).not.toContain('leaked');
});

const FILES = { 'private/plan.md': 'walrus', 'app/private/plan.md': 'walrus', 'open.md': 'walrus' };

test.each([
  ['.sightlineignore', Buffer.from('\uFEFFprivate/\r\n', 'utf16le'), 'is not UTF-8 text'],
  ['.sightlineignore', Buffer.from('private/\r\n', 'utf16le'), 'holds NUL bytes'],
  ['app/.gitignore', Buffer.from('privé/\n', 'latin1'), 'is not UTF-8 text'],
  ['.sightlineignore/a', '', 'it is not a file'],
])('nothing is indexed while %s cannot be read (%#)', async (file, content, cause) => {
  const agent = await agentIn({ ...FILES, [file]: content });
  const { error } = await agent.fail('query_documents', { query: 'walrus' });
  expect(error).toContain(join(agent.project, file.replace(/\/a$/, '')));
  expect(error).toContain(cause);
  expect((await agent.call('healthcheck')).index).toMatchObject({ state: 'failed', files: 0 });
});

test('an index is not searched while its ignore file is broken, and follows once that is mended', async () => {
  const agent = await agentIn(FILES);
  const ignoreFile = join(agent.project, '.sightlineignore');
  expect(await agent.indexedFiles()).toHaveLength(3);

  symlinkSync('gone', ignoreFile);
  expect((await agent.fail('manage_knowledge_base', { action: 'sync' })).error).toContain('cannot be read');
  for (const [tool, args] of [
    ['query_documents', { query: 'walrus' }],
    ['list_documents', {}],
  ]) {
    expect((await agent.fail(tool, args)).error).toContain(ignoreFile);
  }

  rmSync(ignoreFile);
  writeFiles(agent.project, { '.sightlineignore': '\uFEFF# Plans\rprivate/\r' });
  expect(await agent.indexedFiles()).toEqual(['open.md']);
});

test('with masking turned off, the index holds the files as they are', async () => {
  const agent = await agentIn({ 'a.yml': 'walrus_password: plain' });
  expect((await agent.search('walrus'))[0].excerpt).toContain('[masked:');
  host.settings.save(['maskSecrets'], false);
  expect((await agent.search('walrus'))[0].excerpt).toBe(readFileSync(join(agent.project, 'a.yml'), 'utf8'));
});
