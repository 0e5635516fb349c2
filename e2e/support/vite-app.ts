import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import vue from '@vitejs/plugin-vue';
import { build, createServer, type InlineConfig, mergeConfig, preview } from 'vite';
import { tempFolder } from '../../services/testing/host.ts';

const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export interface AppOptions {
  /** A minified build, served as static files. */
  production?: boolean;
  /** Loads `sightline/client` ahead of the app, and points it at this bridge. */
  bridgeUrl?: string;
  config?: InlineConfig;
}

export interface ServedApp {
  url: string;
  close(): Promise<void>;
}

/** Serves `e2e/apps/NAME` with Vite on a free port. The app itself knows nothing of Sightline. */
export async function serveApp(name: string, options: AppOptions = {}): Promise<ServedApp> {
  const { production, bridgeUrl, config = {} } = options;
  const address = { host: '127.0.0.1', port: 0 };
  const merged = mergeConfig(
    {
      root: fromRoot(`e2e/apps/${name}`),
      configFile: false,
      logLevel: 'error',
      cacheDir: `${tempFolder()}/node_modules/.vite`,
      plugins: [react(), vue(), bridgeUrl ? importClient(bridgeUrl) : null],
      resolve: { alias: { 'sightline/client': fromRoot('dist/client/index.js') } },
      server: { ...address, watch: null },
      preview: address,
      build: { outDir: tempFolder(), emptyOutDir: false, reportCompressedSize: false },
    } satisfies InlineConfig,
    config,
  );

  // Vite reads this, and also sets it, so one app's mode would leak into the next.
  process.env.NODE_ENV = production ? 'production' : 'development';
  if (production) await build(merged);
  const server = production ? await preview(merged) : await (await createServer(merged)).listen();
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

function importClient(url: string) {
  const children = `import 'sightline/client'; globalThis.__SIGHTLINE__ = ${JSON.stringify({ url })};`;
  const handler = () => [{ tag: 'script', attrs: { type: 'module' }, children, injectTo: 'head' as const }];
  return { name: 'import-client', transformIndexHtml: { order: 'pre' as const, handler } };
}
