import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../base/errors.ts';
import { openHome } from '../base/home.ts';
import { readHostFile } from '../base/host-file.ts';
import type { Notice } from '../base/notice.ts';
import { PACKAGE_ROOT } from '../base/package.ts';
import type { Flags } from '../core/settings/settings.ts';
import { hasDisplay } from './display.ts';
import { ensureElectron } from './electron-runtime.ts';
import { completeEnvironment, wasLaunched } from './environment.ts';

const POLL_MS = 100;

export async function openApp(flags: Flags): Promise<void> {
  const home = openHome();
  const isForAgent = wasLaunched();
  await completeEnvironment(home);
  const serve = async (...notices: Notice[]): Promise<void> =>
    (await import('./serve.ts')).serve(flags, notices);
  if (!hasDisplay()) {
    console.log('There is no display, so Sightline serves without a window.');
    await serve();
    return;
  }

  // An agent that waits for its tools is better served by a host without a window than by none.
  const serveAfter = (cause: string): Promise<void> =>
    serve({
      problem: `The window did not open (${cause}), so nobody can be asked for approval.`,
      remedy: 'Run "sightline stop", and then "sightline" in a terminal.',
    });
  const outcome = await runElectron(home).catch((error: unknown) => {
    if (isForAgent) return messageOf(error);
    throw error;
  });
  if (typeof outcome === 'string') await serveAfter(outcome);
  else if (isForAgent && outcome.hasFailedToStart) await serveAfter('Electron ended at its start');
  else process.exitCode = outcome.code;
}

async function runElectron(home: string): Promise<{ code: number; hasFailedToStart: boolean }> {
  const electron = ensureElectron();
  // Editors built on Electron set ELECTRON_RUN_AS_NODE for their child processes. With it, the app
  // would start as plain Node, without a window.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const app = spawn(electron.executable, [PACKAGE_ROOT, ...electron.flags, ...process.argv.slice(2)], {
    stdio: 'inherit',
    env,
  });
  const start = { isPending: true };
  const watch = setInterval(() => (start.isPending &&= readHostFile(home) === undefined), POLL_MS);
  const forward = (signal: NodeJS.Signals): void => {
    start.isPending = false;
    app.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  try {
    const [code] = (await once(app, 'exit')) as [number | null];
    return { code: code ?? 1, hasFailedToStart: code !== 0 && start.isPending };
  } finally {
    clearInterval(watch);
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
}
