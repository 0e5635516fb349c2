import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveRsbuild } from '../apps/stacks/serve.ts';
import { READY } from './shop.ts';

const PATCH = { file: 'src/lib/pricing.js', oldText: 'toFixed(2)', newText: 'toFixed(1)' };

test("a patch on disk needs the opt-in, the project and the person's approval, and never overwrites an edit", async () => {
  const host = await startAttendedHost();
  const server = await serveRsbuild(host.home);
  const path = join(server.root, PATCH.file);
  const original = readFileSync(path, 'utf8');
  const [agent, stranger] = await Promise.all(
    [server.root, tempFolder()].map((project, index) =>
      connectHttp(host, { project, name: `agent${index}` }),
    ),
  );
  const open = async (who) => {
    const { pageId } = await who.call('open_page', { url: server.url });
    await who.call('wait_for', { target: { css: READY }, timeoutMs: 30_000 });
    return host.servers.browser.pages.find(pageId);
  };
  const decide = async (approved: boolean) => {
    const { id, preview } = await host.nextRequest();
    expect(preview).toMatchObject({ subject: 'Write to disk: src/lib/pricing.js:2' });
    expect(readFileSync(path, 'utf8')).toBe(original);
    host.approvals.decide(id, { approved });
  };
  try {
    (await open(stranger)).hotPatching = true;
    expect((await stranger.fail('patch_code', PATCH)).error).toContain('not in the project');
    await stranger.call('close_page');

    const tab = await open(agent);
    expect((await agent.fail('patch_code', PATCH)).error).toContain('Hot patching is off');
    tab.hotPatching = true;
    writeFileSync(join(server.root, '.gitignore'), 'private.js');
    writeFileSync(join(server.root, 'src/private.js'), 'export default 1;');
    for (const file of ['rsbuild.config.js', 'package.json', 'src/private.js', '../outside.js'])
      expect((await agent.fail('patch_code', { file, oldText: 'e', newText: 'a' })).code).toBe('NOT_FOUND');

    const [refusal] = await Promise.all([agent.fail('patch_code', PATCH), decide(false)]);
    expect([refusal.code, readFileSync(path, 'utf8')]).toEqual(['DENIED', original]);
    const [{ note }] = await Promise.all([agent.call('patch_code', PATCH), decide(true)]);
    expect(note).toContain('the file on disk was edited');

    const edited = `// The developer's own edit.\n${readFileSync(path, 'utf8')}`;
    writeFileSync(path, edited);
    await agent.raw('undo');
    expect((await agent.fail('revert_patch')).code).toBe('NOT_FOUND');
    expect(readFileSync(path, 'utf8')).toBe(edited);
  } finally {
    await Promise.all([agent.close(), stranger.close()]);
    await Promise.all([server.close(), host.close()]);
  }
});
