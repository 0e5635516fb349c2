import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { ensureNewerNode } from '../../../scripts/test-services.ts';
import { tempFolder } from '../../../services/testing/host.ts';
import { runServer } from '../../support/run-server.ts';

// Each function here runs a shop's own dev server under `sightline run`, on a copy that a test may edit.

const PACKAGES = join(import.meta.dirname, 'node_modules');
const ON_LOOPBACK = ['--host', '127.0.0.1', '--port', '0'];

/** Vite, which other tests run in this process, sets NODE_ENV for itself. The rest keeps each tool offline. */
const environment = () => ({
  NODE_ENV: 'development',
  HOME: tempFolder(),
  XDG_CONFIG_HOME: tempFolder(),
  NEXT_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  NG_CLI_ANALYTICS: 'false',
  // With CI set, Angular turns its cache off, and then serves an app as it does on no developer's machine.
  CI: 'false',
  NO_UPDATE_NOTIFIER: '1',
});

/** The copy has its own `node_modules`, for its own caches. */
function copyOf(name: string): string {
  const root = tempFolder();
  cpSync(join(import.meta.dirname, name), root, { recursive: true });
  mkdirSync(join(root, 'node_modules'));
  for (const entry of readdirSync(PACKAGES).filter((each) => !each.startsWith('.')))
    symlinkSync(join(PACKAGES, entry), join(root, 'node_modules', entry), 'junction');
  return root;
}

async function start(home: string, root: string, [program, ...args]: string[], node?: string) {
  return { root, ...(await runServer(home, root, [join(PACKAGES, program), ...args], environment(), node)) };
}

export function serveVite(home: string, shop: 'react' | 'vue' | 'sveltekit', { withPlugin = false } = {}) {
  const root = copyOf(shop);
  const plugin = new URL('../../../dist/node/vite.js', import.meta.url).href;
  writeFileSync(
    join(root, 'test.config.js'),
    `import config from './vite.config.js';
    ${withPlugin ? `config.plugins.push((await import(${JSON.stringify(plugin)})).sightline({ hotPatching: true }));` : ''}
    export default { ...config, server: { fs: { allow: [${JSON.stringify(PACKAGES)}, '.'] } } };`,
  );
  return start(home, root, ['vite/bin/vite.js', '--config', 'test.config.js', ...ON_LOOPBACK]);
}

export async function serveRsbuild(home: string) {
  const args = ['@rsbuild/core/bin/rsbuild.js', '--host', '127.0.0.1', '--port', await freePort()];
  return start(home, copyOf('react'), args);
}

export function serveAngular(home: string) {
  return start(
    home,
    copyOf('angular'),
    ['@angular/cli/bin/ng.js', 'serve', ...ON_LOOPBACK],
    ensureNewerNode(),
  );
}

export async function serveNuxt(home: string) {
  const args = ['nuxt/bin/nuxt.mjs', 'dev', '--host', '127.0.0.1', '--port', await freePort()];
  return start(home, copyOf('nuxt'), args, ensureNewerNode());
}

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
  const next = join(PACKAGES, 'next/dist/bin/next');
  const args = [next, 'dev', `--${bundler}`, '--hostname', '127.0.0.1', '--port', '0'];
  // Next.js has no switch for its check for a newer version, so it is given a registry that has nothing.
  const registry = await emptyServer();
  const server = await runServer(home, root, args, {
    ...environment(),
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}/`,
  });
  async function close() {
    await server.close();
    registry.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return { root, url: server.url, close };
}

async function emptyServer() {
  const server = createServer((_, response) => response.writeHead(404).end());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server;
}

/** For dev servers that do not take port 0. Both move on to another port if this one is taken meanwhile. */
async function freePort(): Promise<string> {
  const server = await emptyServer();
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}
