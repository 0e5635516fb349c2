import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{services,client,electron,renderer,scripts,bench,e2e}/**/*.test.ts'],
    // It names no repository, so no healthcheck takes the developer's token to GitHub.
    env: { GITHUB_REPOSITORY: 'none' },
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
});
