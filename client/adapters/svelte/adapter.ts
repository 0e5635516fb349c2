import { lazyAdapter } from '../../core/lazy-adapter.ts';
import { installHook } from './hook.ts';

export const svelte = lazyAdapter(installHook, async () => (await import('./body.ts')).body);
