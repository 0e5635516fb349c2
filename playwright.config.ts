import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'product', testIgnore: '**/installed.spec.ts', grepInvert: /@matrix/ },
    // Every test of the shared suite on every stack, of which `product` has only the core.
    { name: 'stacks', testMatch: '**/stacks/suite.spec.ts' },
    // Installs the package and all its dependencies twice, which takes minutes.
    { name: 'installed', testMatch: '**/installed.spec.ts' },
  ],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
});
