import { svelte } from './svelte/index.ts';

const HOOKS = [svelte];

/** Wildcard patterns for the URLs that `facadeFor` may answer. */
export const RUNTIME_URL_PATTERNS = HOOKS.map(({ pathEnding }) => `*${pathEnding}*`);

/**
 * Returns the module to serve in place of a framework's runtime, or undefined for any other URL. The facade
 * imports the real module under the same URL with `mark` in its query, which this function then leaves alone.
 */
export function facadeFor(url: string, mark: 'tab' | 'plugin'): string | undefined {
  const [path = '', query] = url.split('?');
  const hook = HOOKS.find(({ pathEnding }) => path.endsWith(pathEnding));
  const params = new URLSearchParams(query);
  if (!hook || params.getAll('sightline').includes(mark)) return undefined;
  params.append('sightline', mark);
  const real = JSON.stringify(`${path}?${params.toString()}`);
  return [
    `import * as runtime from ${real};`,
    `export * from ${real};`,
    `const wrappers = globalThis[Symbol.for(${JSON.stringify(hook.key)})]?.(runtime);`,
    ...hook.exports.map((name) => `export const ${name} = wrappers?.${name} ?? runtime.${name};`),
  ].join('\n');
}
