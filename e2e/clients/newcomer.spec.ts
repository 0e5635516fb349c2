import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from '@playwright/test';
import { sightline } from '../../services/testing/command-line.ts';
import { startGitHub } from '../../services/testing/github.ts';
import { tempHome } from '../../services/testing/host.ts';
import { textOf } from '../../services/testing/mcp-client.ts';
import {
  behind,
  listening,
  makeCertificate,
  startFront,
  startProxy,
} from '../../services/testing/network.ts';
import { throwawayUser } from '../../services/testing/user-folder.ts';
import { serveCopy } from '../patching/apps.ts';

test("a newcomer's first prompt works with https, a proxy and a taken port, and doctor names what is left", async () => {
  const certificate = await makeCertificate('github.test');
  const [app, github, metro] = await Promise.all([
    serveCopy('react'),
    startGitHub(),
    listening(createServer()),
  ]);
  const site = await startFront(app.url, { certificate: await makeCertificate('localhost') });
  const secureGitHub = await startFront(github.url, { certificate });
  const proxy = await startProxy({ 'github.test': secureGitHub.port });
  const url = `https://localhost:${site.port}/`;

  // The variables are in the shell's profile alone, and the proxy does not let the model's hub through.
  const user = throwawayUser();
  const variables = {
    ...behind(proxy),
    ...(await github.newRepository()),
    GITHUB_API_URL: 'https://github.test',
    HF_ENDPOINT: 'https://hub.test',
    NODE_EXTRA_CA_CERTS: certificate.file,
  };
  const profile = Object.entries(variables).map(([name, value]) => `export ${name}='${value}'\n`);
  writeFileSync(join(user.folder, '.profile'), profile.join(''));
  const home = tempHome({ bridgePort: metro.port, shellEnvironment: true, embeddings: {} });
  const { stdout } = await sightline(home, ['install', 'vscode'], user);
  const { command, args, env } = JSON.parse(readFileSync(/to (.*)\.$/m.exec(stdout)[1], 'utf8')).servers
    .sightline;

  const editor = new Client({ name: 'editor', version: '1' }, { capabilities: { roots: {} } });
  editor.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: pathToFileURL(app.root).href }],
  }));
  const call = async (name: string, input: object) =>
    textOf((await editor.callTool({ name, arguments: { ...input } })) as any);
  try {
    const stripped = { ...env, HOME: user.folder, SHELL: '/bin/sh' };
    await editor.connect(new StdioClientTransport({ command, args, cwd: user.folder, env: stripped }));
    expect(await call('open_page', { url })).toContain('sessionId');
    expect(await call('click', { target: { css: '#count' }, trace: true })).toContain('src/Counter.tsx');
    expect(await call('query_documents', { query: 'counter' })).toContain('src/Counter.tsx');
    expect(await call('run_script', { code: 'return tools.list_issues({})' })).toContain('"count":0');

    const doctor = (await sightline(home, ['doctor', url], { ...user, cwd: app.root })).stdout;
    expect(doctor).toMatch(/^note +Start +Port \d+ is already in use/m);
    expect(doctor).toMatch(/^FAIL +Embeddings .*the proxy refused it.*\n.*NO_PROXY/m);
    for (const hop of ['Bridge', 'Page', 'GitHub', 'VS Code'])
      expect(doctor).toMatch(new RegExp(`^ok +${hop} `, 'm'));
  } finally {
    await editor.close();
    await sightline(home, ['stop']);
    for (const server of [proxy, secureGitHub, site, metro, github, app]) await server.close();
  }
});
