import { cpSync, rmSync } from 'node:fs';
import { build } from 'vite';

const OUT = 'client/dist';

/**
 * Builds `@sightline/client` from the main build. Its `dist` has the same layout as the main one, so the plugin
 * finds the client's script in both. The plugin is bundled again, into one file that imports only from Node.
 */
export async function buildClientPackage(): Promise<void> {
  rmSync(OUT, { recursive: true, force: true });
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20',
      outDir: `${OUT}/node`,
      rolldownOptions: { input: { vite: 'services/remote/vite/plugin.ts' } },
    },
  });
  cpSync('dist/node/vite.d.ts', `${OUT}/node/vite.d.ts`);
  cpSync('dist/client', `${OUT}/client`, {
    recursive: true,
    filter: (path) => !path.endsWith('injected.js'),
  });
  cpSync('LICENSE', `${OUT}/LICENSE`);
}
