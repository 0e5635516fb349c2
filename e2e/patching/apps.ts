import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import vue from '@vitejs/plugin-vue';
import { sightline } from 'sightline/vite';
import { createServer, type InlineConfig } from 'vite';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder } from '../../services/testing/host.ts';

/** Reads and edits the files of a copied app, as an agent does with its own tools. */
export function filesIn(root: string) {
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  const write = (file: string, text: string) => writeFileSync(join(root, file), text);
  return {
    read,
    write,
    edit(file: string, part: string, replacement: string) {
      if (!read(file).includes(part)) throw new Error(`${file} does not have ${part}`);
      write(file, read(file).replace(part, replacement));
    },
  };
}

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
    cacheDir: join(tempFolder(), 'node_modules/.vite'),
    ...config,
    configFile: false,
    logLevel: 'silent',
    plugins: [config.plugins, framework === 'react' ? react() : vue(), plugin && sightline(plugin)],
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
    ...filesIn(root),
    /** Has the server drop every request, or serve again. Its sockets stay open, so no page reloads. */
    setDown: (down: boolean) => void (isDown = down),
    close: () => server.close(),
  };
}
