import { defineConfig, type LibraryOptions } from 'vite';

const BUILDS: Record<string, LibraryOptions> = {
  // For apps to load: a module for bundlers, and a classic script that runs before the page's own.
  app: {
    entry: 'client/index.ts',
    formats: ['es', 'iife'],
    fileName: (format) => (format === 'es' ? 'index.js' : 'classic.js'),
  },
  // For the host's own browser, with the in-page half of the browser tools.
  injected: { entry: 'client/injected.ts', formats: ['iife'], fileName: () => 'injected.js' },
  // The host's browser gives these to a page only when a tool needs them.
  clock: { entry: 'client/clock/index.ts', formats: ['iife'], fileName: () => 'clock.js' },
  storage: { entry: 'client/storage/index.ts', formats: ['iife'], fileName: () => 'storage.js' },
};

export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  publicDir: false,
  build: {
    outDir: 'dist/client',
    emptyOutDir: false,
    target: 'es2023',
    lib: { name: 'sightlineClient', ...(BUILDS[mode] as LibraryOptions) },
    rolldownOptions: {
      preserveEntrySignatures: 'allow-extension',
      output: { minify: true, chunkFileNames: '[name].js' },
    },
  },
}));
