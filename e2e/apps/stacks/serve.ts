import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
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
    ...(await runServer(home, root, [join(PACKAGES, 'vite/bin/vite.js'), '--config', 'test.config.js'], {
      NODE_ENV: 'development',
    })),
  };
}

/** Runs the Next.js shop's own dev server under `sightline run`. */
export async function serveNext(home: string, bundler: 'turbopack' | 'webpack') {
  // Turbopack follows no link out of its root, so this copy lies beside the packages and under that root.
  const cache = join(import.meta.dirname, '.cache');
  mkdirSync(cache, { recursive: true });
  const root = mkdtempSync(join(cache, 'next-'));
  cpSync(join(import.meta.dirname, 'next'), root, { recursive: true });
  const config = {
    turbopack: { root: import.meta.dirname },
    outputFileTracingRoot: import.meta.dirname,
    agentRules: false,
    experimental: { agentUpgrade: false },
  };
  writeFileSync(join(root, 'next.config.mjs'), `export default ${JSON.stringify(config)};`);
  const args = [
    join(PACKAGES, 'next/dist/bin/next'),
    'dev',
    `--${bundler}`,
    '--hostname',
    '127.0.0.1',
    '--port',
    '0',
  ];
  // Next.js has no switch for its check for a newer version, so it is given a registry that has nothing.
  const registry = createServer((_, response) => response.writeHead(404).end())
    .listen(0, '127.0.0.1')
    .unref();
  await once(registry, 'listening');
  const server = await runServer(home, root, args, {
    NEXT_TELEMETRY_DISABLED: '1',
    // Vite, which other tests run in this process, sets this for itself.
    NODE_ENV: 'development',
    XDG_CONFIG_HOME: tempFolder(),
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}/`,
  });
  async function close() {
    await server.close();
    registry.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return { root, url: server.url, close };
}
