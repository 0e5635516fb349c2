import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PACKAGE_ROOT } from '../base/package.ts';
import type { Flags } from '../core/settings/settings.ts';
import { ensureElectron, hasDisplay } from './electron-runtime.ts';

export async function openApp(flags: Flags): Promise<void> {
  if (!hasDisplay()) {
    console.log('There is no display, so Sightline serves without a window.');
    await (await import('./serve.ts')).serve(flags);
    return;
  }

  const electron = ensureElectron();
  // Editors built on Electron set ELECTRON_RUN_AS_NODE for their child processes. With it, the app
  // would start as plain Node, without a window.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const app = spawn(electron.executable, [PACKAGE_ROOT, ...electron.flags, ...process.argv.slice(2)], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  const [code] = (await once(app, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}
