import type { Plugin } from 'vite';

export function apiFor(app: 'react' | 'vue', options?: { latencyMs?: number }): Plugin;
