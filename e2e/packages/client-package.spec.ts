import { execSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { PACKAGE_ROOT, VERSION } from '../../services/base/package.ts';
import { tempProject } from '../../services/testing/project.ts';
import { expect, test } from '../client/fixtures.ts';

const page = (script) =>
  `<!doctype html><title>Shop</title><h1></h1><script type="module" src="${script}"></script>`;

test('@sightline/client installs alone, and connects an app as a plugin and as an import', async ({
  host,
  agent,
  context,
}) => {
  const root = tempProject({
    'package.json': '{"private": true, "type": "module"}',
    'index.html': page('/main.js'),
    'main.js': `import { greeting } from './greeting.js';\ndocument.querySelector('h1').textContent = greeting();`,
    'greeting.js': `export function greeting() {\n  return 'hello';\n}\n`,
    'imported.html': page('/imported.js'),
    'imported.js': `import '@sightline/client';
      globalThis.__SIGHTLINE__ = { url: '${host.address.bridgeUrl}', appName: 'Imported' };`,
  });
  const npm = (line) => execSync(`npm ${line}`, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  const [tarball] = JSON.parse(npm(`pack --json "${join(PACKAGE_ROOT, 'client')}"`));
  expect(tarball.version).toBe(VERSION);
  npm(`install --offline --no-audit --no-fund ./${tarball.filename}`);
  expect(readdirSync(join(root, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['@sightline']);

  const configFile = join(root, 'vite.config.js');
  writeFileSync(
    configFile,
    `import sightline from '@sightline/client/vite';
     export default { plugins: [sightline(${JSON.stringify({ hotPatching: true, home: host.home })})] };`,
  );
  const open = async (configFile, path, appName) => {
    const options = { root, configFile, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
    const server = await (await createServer(options)).listen();
    const tab = await context.newPage();
    await tab.goto(server.resolvedUrls.local[0] + path);
    await expect.poll(() => agent.call('get_worker_topology')).toMatchObject([{ appName }]);
    return { tab, close: () => tab.close().then(() => server.close()) };
  };

  const withPlugin = await open(configFile, '', 'Shop');
  await agent.call('patch_code', { className: 'greeting', source: "function greeting() { return 'hi'; }" });
  await expect(withPlugin.tab.locator('h1')).toHaveText('hi');
  await withPlugin.close();

  const withImport = await open(false, 'imported.html', 'Imported');
  expect(JSON.stringify(await agent.call('get_component_tree'))).toContain('h1');
  await withImport.close();
});
