import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const workers = readdirSync('services', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file): [string, string] => [basename(file, '.ts'), `services/${file}`]);

/** Needed at each start, and spread over hundreds of files that Node would load one by one. */
const BUNDLED = [
  '@hono/node-server',
  '@modelcontextprotocol/server',
  'atomically',
  'birpc',
  'commander',
  'diff',
  'dotenv',
  'env-paths',
  'hono',
  'lru-cache',
  'p-limit',
  'p-timeout',
  'pino',
  'stemmer',
  'which',
  'ws',
  'zod',
];

export default defineConfig({
  // Electron's main process, the command line and the workers are one build, so they share the host's code.
  main: {
    build: {
      outDir: 'dist/node',
      target: 'node20',
      externalizeDeps: { exclude: BUNDLED },
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          sightline: 'services/cli/main.ts',
          vite: 'services/remote/vite/plugin.ts',
          sdk: 'services/remote/sdk/index.ts',
          ...Object.fromEntries(workers),
        },
        // Flat, so that every file lies as deep as services/base/package.ts expects.
        output: {
          format: 'es',
          chunkFileNames: '[name]-[hash].js',
          comments: { legal: true, jsdoc: false, annotation: false },
        },
      },
    },
  },
  preload: {
    build: {
      outDir: 'dist/preload',
      // A sandboxed preload script cannot be an ES module.
      rolldownOptions: {
        input: 'electron/preload.ts',
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    // Vite's usual port is left to the app under test.
    server: { port: 8083 },
    plugins: [
      react(),
      {
        name: 'allow-hot-reload',
        apply: 'serve',
        transformIndexHtml: (html) =>
          html.replace("style-src 'self'", "connect-src 'self'; style-src 'self' 'unsafe-inline'"),
      },
    ],
    build: {
      outDir: 'dist/renderer',
      assetsInlineLimit: 0,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
});
