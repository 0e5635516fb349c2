import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import vue from '@vitejs/plugin-vue';
import { sightline } from 'sightline/vite';
import { createServer, type InlineConfig } from 'vite';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder } from '../../services/testing/host.ts';

/** Serves a copy of a test app, which a test may edit. With `plugin`, through the built `sightline/vite`. */
export async function serveCopy(
  framework: 'react' | 'vue',
  plugin?: Parameters<typeof sightline>[0],
  config: InlineConfig = {},
) {
  const root = tempFolder();
  cpSync(join(PACKAGE_ROOT, 'e2e/apps', `patch-${framework}`), root, { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  process.env.NODE_ENV = 'development';
  const server = await createServer({
    root,
    ...config,
    configFile: false,
    logLevel: 'silent',
    cacheDir: join(tempFolder(), 'node_modules/.vite'),
    plugins: [framework === 'react' ? react() : vue(), plugin && sightline(plugin)],
    server: { ...config.server, host: '127.0.0.1', port: 0 },
  });
  let isDown = false;
  server.httpServer?.prependListener('request', ({ socket }) => {
    if (isDown) socket.destroy();
  });
  await server.listen();
  return {
    root,
    url: String(server.resolvedUrls?.local[0]),
    read: (file: string) => readFileSync(join(root, file), 'utf8'),
    /** Has the server drop every request, or serve again. Its sockets stay open, so no page reloads. */
    setDown: (down: boolean) => void (isDown = down),
    close: () => server.close(),
  };
}
