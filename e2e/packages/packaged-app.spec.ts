import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connect } from '../../services/testing/mcp-client.ts';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { tempProject } from '../../services/testing/project.ts';
import { throwawayUser } from '../../services/testing/user-folder.ts';
import { expect, launchControlCenter, test } from '../support/control-center.ts';
import { serveApp } from '../support/vite-app.ts';

const LAYOUT = {
  linux: { executable: 'sightline', command: 'bin/sightline', app: 'resources/app' },
  darwin: {
    executable: 'Sightline.app/Contents/MacOS/Sightline',
    command: 'Sightline.app/Contents/Resources/bin/sightline',
    app: 'Sightline.app/Contents/Resources/app',
  },
  win32: { executable: 'Sightline.exe', command: 'bin/sightline.cmd', app: 'resources/app' },
}[process.platform];

/** A project can link the packaged app or its small package, and LanceDB's unused packages are left out. */
function checkPackages(app) {
  const cwd = tempFolder();
  mkdirSync(join(cwd, 'node_modules/@sightline'), { recursive: true });
  symlinkSync(app, join(cwd, 'node_modules/sightline'), 'junction');
  symlinkSync(join(app, 'client'), join(cwd, 'node_modules/@sightline/client'), 'junction');
  const script = `import 'sightline/client'; import '@sightline/client';
    import main from 'sightline/vite'; import small from '@sightline/client/vite';
    import { connect } from 'sightline/sdk';
    console.log(main().name, small().name, typeof connect);`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd,
    timeout: 60_000,
  });
  expect(String(printed).trim()).toBe('sightline sightline function');
  const unused = /^(openai|sharp|protobufjs|node-fetch|onnxruntime-.*)$/;
  expect(readdirSync(join(app, 'node_modules')).filter((name) => unused.test(name))).toEqual([]);
}

test('the packaged app does the main loop, outside the checkout and with no Node', async () => {
  test.setTimeout(240_000);
  // Inside the checkout, a module that the package lacks would be found all the same.
  const folder = tempFolder();
  const built = readdirSync(join(PACKAGE_ROOT, 'release')).find((name) => /unpacked$|^mac/.test(name));
  cpSync(join(PACKAGE_ROOT, 'release', built), folder, { recursive: true, verbatimSymlinks: true });

  checkPackages(join(folder, LAYOUT.app));

  const center = await launchControlCenter({
    packaged: join(folder, LAYOUT.executable),
    config: WITH_MODEL,
    flags: ['--allow-hot-patching'],
  });
  const app = await serveApp('soak');
  const env = { ...throwawayUser().env, PATH: process.env.PATH, SIGHTLINE_HOME: center.home };
  const printed = execFileSync(join(folder, LAYOUT.command), ['config', 'cursor'], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
    shell: process.platform === 'win32',
  });
  const entry = JSON.parse(printed).mcpServers.sightline;
  const cwd = tempProject({
    'src/shipping.ts': 'export function deliveryFee(weight: number) {\n  return weight * 2;\n}\n',
  });
  const agent = await connect(new StdioClientTransport({ ...entry, env: { ...entry.env, PATH: '' }, cwd }));

  try {
    await agent.call('open_page', { url: app.url });
    const count = { target: { role: 'button', name: 'Count' } };
    expect(JSON.stringify(await agent.call('click', count))).toContain('Clicks: 1');

    const method = { className: 'Board', methodName: 'click' };
    const { source } = await agent.call('get_method_source', method);
    const patched = agent.call('patch_code', { ...method, source: source.replaceAll('+ 1', '+ 10') });
    await center.approvals.getByRole('button', { name: 'Approve', exact: true }).click();
    await patched;
    expect(JSON.stringify(await agent.call('click', count))).toMatch(/Clicks: 1[01]"/);

    expect((await agent.call('query_documents', { query: 'delivery fee' })).results[0].source).toBe(
      'src/shipping.ts',
    );
    await agent.call('add_memory', { prompt: '', thought: '', response: 'The automobile would not start.' });
    const code = "return (await tools.query_raw_memories({ query: 'car trouble' })).results.length";
    await expect
      .poll(async () => (await agent.call('run_script', { code })).result, { timeout: 60_000 })
      .toBe(1);
  } finally {
    await agent.close();
    await Promise.all([center.close(), app.close()]);
  }
});
