import { test as base } from '../browser/fixtures.ts';
import { placeOf } from '../client/fixtures.ts';
import { serveApp } from '../support/vite-app.ts';

export { button, expect, onBothBackends, read } from '../browser/fixtures.ts';

const CONFIG = {
  // The paths in a source map are as they would be if the build were in the app's own `dist`.
  build: {
    sourcemap: true,
    rolldownOptions: {
      output: { sourcemapPathTransform: (path) => path.replace(/.*\/apps\/tracing\//, '../../') },
    },
  },
  optimizeDeps: { noDiscovery: true, include: ['zod'] },
};

/** Such as `src/pricing.js:11`, for the first line of the file that holds the text. */
export const at = (file, text, app = 'tracing') => placeOf(app, `src/${file}`, text);

export function probeAt(file, text, values, app = 'tracing') {
  const [path, line] = at(file, text, app).split(':');
  return { file: path, line: Number(line), values };
}

export const test = base.extend<object, { till: (production?: boolean) => Promise<string> }>({
  till: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const served = new Map();
      await use(async (production = false) => {
        if (!served.has(production))
          served.set(production, await serveApp('tracing', { production, config: CONFIG }));
        return served.get(production).url;
      });
      for (const app of served.values()) await app.close();
    },
    { scope: 'worker' },
  ],
});
