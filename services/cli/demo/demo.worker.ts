import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { sightline } from '../../remote/vite/plugin.ts';
import type { DemoStart } from './demo.ts';

/** Vite takes the next free port if this one is in use. */
const PORT = 5199;
const LIBRARIES = ['react', 'react-dom', 'zustand'];

async function serve(home: string | undefined): Promise<DemoStart> {
  const [{ createServer }, { default: react }] = await Promise.all([
    import('vite'),
    import('@vitejs/plugin-react'),
  ]);
  // The demo's folder has no packages of its own, so it borrows Sightline's.
  const require = createRequire(import.meta.url);
  const folderOf = (name: string): string => dirname(require.resolve(`${name}/package.json`));
  const server = await createServer({
    configFile: false,
    envDir: false,
    cacheDir: join(process.cwd(), 'node_modules', '.vite'),
    plugins: [react(), sightline({ hotPatching: true, home })],
    resolve: { alias: Object.fromEntries(LIBRARIES.map((name) => [name, folderOf(name)])) },
    css: { postcss: {} },
    server: { host: '127.0.0.1', port: PORT },
  });
  await server.listen();
  return { url: server.resolvedUrls?.local[0] ?? '' };
}

process.once('disconnect', () => process.exit());
process.send?.(await serve(process.argv[2]).catch((error: unknown) => ({ error: messageOf(error) })));
