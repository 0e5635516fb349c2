import { hasDisplay } from '../services/cli/display.ts';
import { ensureElectron } from '../services/cli/electron-runtime.ts';
import { run } from './run.ts';
import { ensureSystemPackages } from './system-packages.ts';

/** Installs all that tests and benchmarks need to run Electron and Chromium. */
export function ensureBrowsers(): void {
  if (!ensureSystemPackages(hasDisplay() ? ['chromium'] : ['chromium', 'xvfb', 'xauth'])) process.exit(1);
  ensureElectron();
}

/** Runs a command on this display, or on a virtual one where there is none. */
export function runOnDisplay(command: string, args: string[]): void {
  if (hasDisplay()) run(command, args);
  else run('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1600x1000x24', command, ...args]);
}
