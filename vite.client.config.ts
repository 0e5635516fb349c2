import { defineConfig } from 'vite';

/** The in-page client, twice: a module for bundlers, and a classic script that runs before the page's own. */
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  build: {
    outDir: 'dist/client',
    target: 'es2023',
    lib: {
      entry: 'client/index.ts',
      name: 'sightlineClient',
      formats: ['es', 'iife'],
      fileName: (format) => (format === 'es' ? 'index.js' : 'injected.js'),
    },
  },
});
