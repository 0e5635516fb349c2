import { lazyAdapter } from '../../core/lazy-adapter.ts';
import { onAssigned } from '../../core/on-assigned.ts';

/** A development build publishes `ng` as it starts, and then marks each root element with its version. */
function watch(found: () => void): void {
  const start = (): void => {
    found();
    new MutationObserver(found).observe(document, { subtree: true, attributeFilter: ['ng-version'] });
  };
  if ('ng' in globalThis) start();
  else onAssigned(globalThis, 'ng', start);
}

export const angular = lazyAdapter(watch, async () => (await import('./body.ts')).body);
