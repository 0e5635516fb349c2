import type { Adapter } from './adapter.ts';

export type AdapterBody = Omit<Adapter, 'install'>;

/**
 * Makes an adapter whose body is loaded only on a page that uses its framework. `watch` runs before the app does,
 * and calls `found` whenever the framework turns up. Until the body has loaded, the adapter sees nothing.
 */
export function lazyAdapter(watch: (found: () => void) => void, load: () => Promise<AdapterBody>): Adapter {
  const adapter: Adapter = {
    install(changed) {
      watch(
        () =>
          void load()
            .then((body) => Object.assign(adapter, body))
            .then(changed),
      );
    },
    detect: () => undefined,
    roots: () => [],
    find: () => [],
    ownerOf: () => undefined,
  };
  return adapter;
}
