import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLI, environmentFor, serve, tempFolder } from '../../testing/host.ts';
import { connectShim, textOf } from '../../testing/mcp-client.ts';
import { tempProject } from '../../testing/project.ts';

const user = tempFolder();
const [shop, blog] = ['shop', 'blog'].map((name) => tempProject({ [`${name}.md`]: 'walrus' }));
let host;
beforeAll(
  async () => void (host = await serve({ env: { HOME: user }, cwd: user, flags: ['--allow', 'external'] })),
);
afterAll(() => host.close());

/** A shim as an editor starts it: in the home folder. */
const shim = (flags: string[] = [], env = {}, home = host.home) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', ...flags],
    cwd: user,
    env: environmentFor(home, { HOME: user, ...env }),
  });

async function editor(transport, folders?: string[]) {
  const capabilities = folders ? { roots: { listChanged: true } } : {};
  const client = new Client({ name: 'editor', version: '1' }, { capabilities });
  if (folders) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })),
    }));
  }
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, args = {}) =>
    textOf((await client.callTool({ name, arguments: args })) as any);
  return { client, call, search: () => call('query_documents', { query: 'walrus' }) };
}

test.each(['stdio', 'http'])("on %s, the project follows the client's roots", async (kind) => {
  const headers = { authorization: `Bearer ${host.address.token}` };
  const overHttp = () =>
    new StreamableHTTPClientTransport(new URL(host.address.mcpUrl), { requestInit: { headers } });
  const folders = ['/no/such/folder', shop];
  const { client, search } = await editor(kind === 'stdio' ? shim() : overHttp(), folders);
  expect(await search()).toContain('shop.md');
  folders.unshift(blog);
  await client.sendRootsListChanged();
  expect(await search()).toContain('blog.md');
});

test('--project comes before the roots, and a filled-in workspace before the working folder', async () => {
  expect(await (await editor(shim(['--project', blog]), [shop])).search()).toContain('blog.md');
  expect(await (await editor(shim([], { SIGHTLINE_WORKSPACE: shop }))).search()).toContain('shop.md');
  expect(await (await editor(shim([], { SIGHTLINE_WORKSPACE: blog }), [shop, blog])).search()).toContain(
    'blog.md',
  );
});

test('with neither, the agent is told how to name the project, and moves only itself', async () => {
  const { call, search } = await editor(
    shim(['--agent', 'desk'], { SIGHTLINE_WORKSPACE: '${workspaceFolder}' }),
  );
  const otherWindow = await connectShim(host, { name: 'desk', project: blog });
  onTestFinished(() => otherWindow.close());
  expect(await search()).toMatch(/home folder.*set_project/);
  expect(await call('set_project', { path: '~' })).toContain('home folder');
  expect(await call('set_project', { path: 'shop' })).toContain('relative path');

  for (const [path, file] of [
    [blog, 'blog.md'],
    [shop, 'shop.md'],
  ]) {
    const code = `await tools.set_project({path: ${JSON.stringify(path)}}); return tools.query_documents({query: 'walrus'})`;
    expect(await call('run_script', { code })).toContain(file);
    expect(await search()).toContain(file);
  }
  expect(JSON.stringify(await otherWindow.call('query_documents', { query: 'walrus' }))).toContain('blog.md');
});

test('the project in the settings stands in for a home folder, and moving needs approval', async () => {
  const named = await serve({ config: { project: shop }, env: { HOME: user } });
  onTestFinished(() => named.close());
  const { call, search } = await editor(shim([], {}, named.home));
  expect(await call('set_project', { path: blog })).toContain('APPROVAL_REQUIRED');
  expect(await search()).toContain('shop.md');
});
