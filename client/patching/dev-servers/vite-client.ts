// Vite's script in the page, which Angular's dev server uses too.
import { importModule } from '../scripts.ts';
import type { UpdateListeners } from './dev-server.ts';

interface Payloads {
  'vite:beforeUpdate': { updates: { acceptedPath: string }[] };
  'vite:afterUpdate': unknown;
  'vite:beforeFullReload': unknown;
  'vite:invalidate': { path: string };
  'vite:error': { err: { message: string; loc?: { file?: string; line: number } } };
  'vite:ws:disconnect': unknown;
  /** Sent by Vite's Vue plugin, which sends no update for a change that compiles to the same code. */
  'file-changed': { file: string };
  'angular:component-update': { timestamp: number };
}

interface ViteClient {
  createHotContext(owner: string): {
    on<Event extends keyof Payloads>(event: Event, listener: (payload: Payloads[Event]) => unknown): void;
  };
}

/** Vite removes the listeners of an earlier context that has the same name. */
export async function hotContext(script: string, name: string) {
  return (await importModule<ViteClient>(script)).createHotContext(`/@sightline/${name}`);
}

export function findViteScript(scripts: string[]): string | undefined {
  return scripts.find((url) => url.endsWith('/@vite/client'));
}

export async function listenToVite(
  script: string,
  name: string,
  listeners: Partial<UpdateListeners>,
): Promise<void> {
  const hot = await hotContext(script, name);
  hot.on('vite:beforeUpdate', ({ updates }) => listeners.begin?.(updates.map((one) => one.acceptedPath)));
  hot.on('vite:afterUpdate', () => listeners.end?.());
  hot.on('vite:beforeFullReload', () => listeners.reload?.());
  hot.on('vite:invalidate', ({ path }) => listeners.decline?.(path));
  hot.on('vite:error', ({ err: { message, loc } }) =>
    listeners.compileError?.(message, loc?.file && `${loc.file}:${loc.line}`),
  );
  hot.on('vite:ws:disconnect', () => listeners.disconnect?.());
  hot.on('file-changed', ({ file }) => listeners.noticeChange?.(file));
}
