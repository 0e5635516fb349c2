import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../../services/testing/host.ts';
import { runServer } from '../../support/run-server.ts';

const PACKAGES = join(import.meta.dirname, 'node_modules');

/** Copies a shop, so that a test may edit its files. The copy has its own `node_modules`, for its own caches. */
function copyOf(name: string): string {
  const root = tempFolder();
  cpSync(join(import.meta.dirname, name), root, { recursive: true });
  mkdirSync(join(root, 'node_modules'));
  for (const entry of readdirSync(PACKAGES).filter((each) => !each.startsWith('.')))
    symlinkSync(join(PACKAGES, entry), join(root, 'node_modules', entry), 'junction');
  return root;
}

/** Runs the SvelteKit shop's own dev server under `sightline run`. */
export async function serveSvelteKit(home: string, { withPlugin = false } = {}) {
  const root = copyOf('sveltekit');
  const plugin = new URL('../../../dist/node/vite.js', import.meta.url).href;
  writeFileSync(
    join(root, 'test.config.js'),
    `import config from './vite.config.js';
    ${withPlugin ? `config.plugins.push((await import(${JSON.stringify(plugin)})).sightline({ hotPatching: true }));` : ''}
    export default { ...config, server: { host: '127.0.0.1', port: 0, fs: { allow: [${JSON.stringify(PACKAGES)}] } } };`,
  );
  return {
    root,
    ...(await runServer(home, root, [join(PACKAGES, 'vite/bin/vite.js'), '--config', 'test.config.js'])),
  };
}
