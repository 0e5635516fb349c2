import type { RuntimeHook } from '../runtime-hook.ts';

/** Compiled components import `svelte/internal/client`, which Vite serves as one prebundled file. */
export const svelte: RuntimeHook = {
  pathEnding: '/deps/svelte_internal_client.js',
  key: 'sightline.svelte',
  exports: [
    'add_svelte_meta',
    'delegated',
    'event',
    'get',
    'prop',
    'push',
    'set',
    'tag',
    'tag_proxy',
    'update',
    'update_pre',
  ],
};
