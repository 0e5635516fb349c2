import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../../testing/host.ts';
import { sharedKnowledgeHost } from '../../testing/knowledge.ts';
import { tempProject, writeFiles } from '../../testing/project.ts';

const userHome = join(tempFolder(), 'person');
mkdirSync(userHome);
const agentIn = sharedKnowledgeHost(() => ({ env: { HOME: userHome, USERPROFILE: userHome } }));

const code = (name) => `export function ${name}() {\n  return 1;\n}\n`;
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  });

function repository(files) {
  const project = tempProject(files);
  git(project, 'init', '-b', 'main');
  git(project, 'add', '.');
  git(project, 'commit', '-m', 'Start');
  return project;
}

describe('which files are indexed', () => {
  test('ignore files count as they do in git, even with a BOM and CRLF', async () => {
    const agent = await agentIn({
      '.gitignore': '\uFEFFbuild/\r\n*.gen.js\r\n/top.js\r\n',
      '.sightlineignore': 'notes.md',
      'app/.gitignore': '!kept.gen.js\nlocal/',
      ...Object.fromEntries(
        ['top.js', 'a.gen.js', 'notes.md', 'build/a.js', 'node_modules/a/a.js', 'local/a.js']
          .concat('app/top.js', 'app/kept.gen.js', 'app/b.gen.js', 'app/local/a.js')
          .map((path) => [path, code('a')]),
      ),
    });
    expect(await agent.indexedFiles()).toEqual(['app/kept.gen.js', 'app/top.js', 'local/a.js']);
  });

  test("a subfolder inherits its repository's rules, and a worktree inside a project is left out", async () => {
    const project = repository({ '.gitignore': '/app/out/', 'app/a.js': code('a') });
    writeFiles(project, {
      '.git/info/exclude': 'mine.js',
      'app/mine.js': code('b'),
      'app/out/a.js': code('c'),
    });
    git(project, 'worktree', 'add', 'app/copy');
    expect(await (await agentIn(join(project, 'app'))).indexedFiles()).toEqual(['a.js']);
  });

  test('what is skipped is counted by cause, and cannot be found', async () => {
    const outside = tempProject({ 'outside.js': code('walrus') });
    const project = tempProject({
      'kept.js': code('kept'),
      'empty.js': '',
      '.env.example': 'DATABASE=',
      'logo.png': 'walrus',
      'data.bin': Buffer.from('walrus\0\x01'),
      'bundle.js': 'var walrus=1;'.repeat(500),
      'huge.js': code('walrus').repeat(40_000),
      '.env.local': 'A=walrus',
      'deploy/key.txt': `walrus\n-----BEGIN ${'PRIVATE'} KEY-----\n${'A'.repeat(64)}\n`,
      'yarn.lock': 'walrus',
      'latin.js': Buffer.from('// walrus café', 'latin1'),
      'wide.ts': Buffer.from('\uFEFF// walrus', 'utf16le'),
    });
    symlinkSync(outside, join(project, 'folder'));
    symlinkSync(join(outside, 'outside.js'), join(project, 'file.js'));
    symlinkSync(project, join(project, 'loop'));
    const agent = await agentIn(project);

    const { skipped, skippedFiles } = await agent.sync();
    expect(skipped).toEqual({
      binary: 2,
      minified: 1,
      huge: 1,
      secret: 2,
      generated: 1,
      notUtf8: 2,
      symlink: 3,
    });
    expect(skippedFiles.notUtf8).toEqual(['latin.js', 'wide.ts']);
    expect((await agent.sync()).skipped).toEqual(skipped);
    expect(await agent.indexedFiles()).toEqual(['.env.example', 'kept.js']);
    expect(await agent.search('walrus')).toEqual([]);
  });

  test('a BOM and any line ending give the same passages as a clean file', async () => {
    const text = `// é😀\n\n\n\n${code('first')}\n${code('second')}`;
    const agent = await agentIn({
      'clean.js': text,
      'windows.js': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      'classic.js': text.replaceAll('\n', '\r'),
    });
    const passage = { startLine: 9, endLine: 11, excerpt: code('second').trim() };
    expect(await agent.search('second')).toMatchObject([passage, passage, passage]);
  });

  test('each type has its files, the ignored mirror of GitHub among them', async () => {
    const types = {
      src: 'src/a.js',
      guide: 'docs/a.md',
      test: 'src/a.test.js',
      example: 'examples/a.js',
      ticket: '.sightline/github/issues/issue-1.md',
      release: '.sightline/github/releases/v1.md',
      blog: 'blog/a.md',
    };
    const agent = await agentIn({
      ...Object.fromEntries(Object.values(types).map((path) => [path, code('walrus')])),
      '.gitignore': '.sightline',
      '.sightline/github/.gitignore': '*',
      '.sightline/github/conflicts/issue-1.md': 'walrus',
    });
    for (const [type, path] of Object.entries(types))
      expect(await agent.sourcesOf('walrus', { type })).toEqual([path]);
    expect(await agent.search('walrus')).toHaveLength(7);
  });

  test('a home folder is refused, by any name, and so is the folder above it', async () => {
    const link = join(tempFolder(), 'link');
    symlinkSync(userHome, link);
    for (const project of [userHome, link, join(userHome, '..')]) {
      const failure = await (await agentIn(project)).fail('query_documents', { query: 'a' });
      expect(failure).toMatchObject({ code: 'FORBIDDEN', error: expect.stringContaining('home folder') });
    }
  });
});

describe('keeping up', () => {
  test('a sync reports progress, and stores only new content', async () => {
    const agent = await agentIn({ 'a.js': code('a'), 'b.js': code('b') });
    const updates = [];
    const first = await agent.call(
      'manage_knowledge_base',
      { action: 'sync' },
      { onprogress: (update) => updates.push(update) },
    );
    expect(first).toMatchObject({ files: 2, chunks: 2, added: 2 });
    expect(updates.at(-1)).toMatchObject({ progress: 2, total: 2 });

    utimesSync(join(agent.project, 'a.js'), 1, 1);
    expect(await agent.sync()).toMatchObject({ added: 0, changed: 0, removed: 0, unchanged: 2 });
    expect(await agent.call('manage_knowledge_base', { action: 'create' })).toMatchObject({
      changed: 2,
      chunks: 2,
    });
  });

  test('the watcher takes in edits, new folders and deletions with no call', async () => {
    const agent = await agentIn({ 'src/a.js': code('alpha') });
    await agent.sync();
    const settlesAt = (counts) =>
      expect
        .poll(async () => (await agent.call('healthcheck')).index)
        .toMatchObject({ state: 'current', ...counts });

    writeFiles(agent.project, { 'src/new/deep/b.js': code('beta') });
    await settlesAt({ files: 2 });
    writeFiles(agent.project, { 'src/new/deep/b.js': code('gamma') + code('delta') });
    await settlesAt({ chunks: 3 });
    renameSync(join(agent.project, 'src'), join(tempFolder(), 'old'));
    writeFiles(agent.project, { 'src/new/deep/c.js': code('epsilon') });
    await settlesAt({ files: 1, chunks: 1 });
    writeFiles(agent.project, { 'src/new/deep/d.js': code('zeta') });
    await settlesAt({ files: 2 });
    writeFiles(agent.project, { '.gitignore': 'c.js' });
    await settlesAt({ files: 1 });
    expect(await agent.sourcesOf('alpha beta gamma epsilon zeta')).toEqual(['src/new/deep/d.js']);
  });

  test('a query right after an edit gives the new lines, and none after a deletion', async () => {
    const agent = await agentIn({ 'a.js': code('alpha'), 'b.js': code('beta') });
    const [before] = await agent.search('alpha');
    writeFiles(agent.project, { 'a.js': `\n\n\n${code('alpha')}` });
    expect(await agent.search('alpha')).toMatchObject([{ id: before.id, startLine: 4, endLine: 6 }]);
    rmSync(join(agent.project, 'a.js'));
    expect(await agent.search('alpha')).toEqual([]);
    writeFiles(agent.project, { 'b.js': '' });
    expect(await agent.search('beta')).toEqual([]);
  });

  test('a search notices a change that no watcher reported', async () => {
    const [agent, elsewhere] = [await agentIn({ 'a.js': code('alpha') }), tempFolder()];
    linkSync(join(agent.project, 'a.js'), join(elsewhere, 'a.js'));
    await agent.sync();
    writeFiles(elsewhere, { 'a.js': `\n${code('alpha')}` });
    expect(await agent.search('alpha')).toMatchObject([{ startLine: 2 }]);
  });

  test('a branch switch shows up', async () => {
    const project = repository({ 'lib/a.js': code('alpha') });
    git(project, 'switch', '-c', 'other');
    git(project, 'rm', '-r', 'lib');
    writeFiles(project, { 'app/b.js': code('beta') });
    git(project, 'add', '.');
    git(project, 'commit', '-m', 'Move');
    const agent = await agentIn(project);
    expect(await agent.sourcesOf('alpha beta')).toEqual(['app/b.js']);
    git(project, 'switch', 'main');
    expect(await agent.sourcesOf('alpha beta')).toEqual(['lib/a.js']);
  });

  test('calls that arrive together index each file once', async () => {
    const agent = await agentIn({ 'a.js': code('alpha'), 'b.js': code('beta') });
    await Promise.all([agent.sync(), agent.search('alpha'), agent.sync(), agent.sync()]);
    expect(await agent.sourcesOf('alpha beta')).toEqual(['a.js', 'b.js']);
  });
});
