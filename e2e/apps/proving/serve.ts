import { createHash } from 'node:crypto';
import { mkdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type InlineConfig, mergeConfig } from 'vite';
import { type AppOptions, serveApp, type ServedApp } from '../../support/vite-app.ts';
import { apiFor } from './api/index.js';

export type ProvingApp = 'react' | 'vue';

export interface ProvingOptions extends AppOptions {
  /** Delays every answer of the API. */
  latencyMs?: number;
}

const HERE = dirname(fileURLToPath(import.meta.url));
const STALE_LOCK_MS = 60_000;

const RADIX = [
  'checkbox',
  'dialog',
  'dropdown-menu',
  'label',
  'popover',
  'select',
  'slot',
  'switch',
  'tabs',
  'tooltip',
];

/** Every package that an app imports. Vite discovers no others, so it never reloads a page to add one. */
const IMPORTS: Record<ProvingApp, string[]> = {
  react: [
    ...RADIX.map((part) => `@radix-ui/react-${part}`),
    '@dnd-kit/core',
    '@dnd-kit/sortable',
    '@dnd-kit/utilities',
    '@hookform/resolvers/zod',
    '@monaco-editor/react',
    '@tanstack/react-query',
    '@tanstack/react-router',
    '@tanstack/react-table',
    '@tanstack/react-virtual',
    'chart.js',
    'clsx',
    'cmdk',
    'date-fns',
    'immutable',
    'lucide-react',
    'mobx',
    'mobx-react-lite',
    'monaco-editor/editor',
    'monaco-editor/editor/editor.worker',
    'monaco-editor/features/register.all',
    'monaco-editor/languages/definitions/markdown/register',
    'react-chartjs-2',
    'react-day-picker',
    'react-dom/client',
    'react-hook-form',
    'react-redux',
    'react-select',
    'redux',
    'sonner',
    'zod',
    'zustand',
    'zustand/middleware',
  ],
  vue: ['@element-plus/icons-vue', '@vueuse/core', 'dayjs', 'element-plus', 'pinia', 'vue', 'vue-router'],
};

/** Serves an app with its API on a free port. Sign in as `ACCOUNT` of `journeys.ts`. */
export async function serveProving(name: ProvingApp, options: ProvingOptions = {}): Promise<ServedApp> {
  const { latencyMs, config: extra = {}, ...rest } = options;
  const modules = realpathSync(join(HERE, 'node_modules'));
  const config: InlineConfig = mergeConfig(
    {
      plugins: [apiFor(name, { latencyMs })],
      optimizeDeps: { noDiscovery: true, include: IMPORTS[name] },
      server: { fs: { allow: [join(HERE, '../../..'), modules, ...(extra.root ? [extra.root] : [])] } },
    } satisfies InlineConfig,
    extra,
  );
  const start = () => serveApp(`proving/${name}`, { ...rest, config });
  if (rest.production || extra.root || extra.cacheDir) return start();

  config.cacheDir = join(modules, '.vite', `${name}-${cacheKey(config, rest)}`);
  return whileLocked(`${config.cacheDir}.lock`, start);
}

/** Vite empties a cache that was made with other settings, so each set of them has a folder of its own. */
function cacheKey({ plugins, resolve, optimizeDeps }: InlineConfig, { bridgeUrl }: AppOptions): string {
  const names = (plugins as unknown[])
    .flat(Infinity)
    .map((plugin) => (plugin as { name?: string } | null)?.name);
  const settings = JSON.stringify([HERE, Boolean(bridgeUrl), names, resolve, optimizeDeps]);
  return createHash('sha256').update(settings).digest('hex').slice(0, 8);
}

/** Vite writes its cache only while it starts, so servers that start in turn can share one. */
async function whileLocked<T>(lock: string, work: () => Promise<T>): Promise<T> {
  const release = () => rmSync(lock, { recursive: true, force: true });
  mkdirSync(dirname(lock), { recursive: true });
  for (;;) {
    try {
      mkdirSync(lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
      if (since && Date.now() - since > STALE_LOCK_MS) release();
      await sleep(100);
    }
  }
  return work().finally(release);
}
