import { lazyAdapter } from '../../core/lazy-adapter.ts';
import { installHook } from './hook.ts';

export const svelte = lazyAdapter(installHook, async () => (await import('./body.ts')).body);

// SvelteKit's HTML starts the app through a global of its own, and the app adds an announcer once it has mounted.
svelte.awaitsHydration = () =>
  !document.getElementById('svelte-announcer') &&
  Object.keys(globalThis).some((key) => key.startsWith('__sveltekit_'));
