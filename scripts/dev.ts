import { ensureElectron } from '../services/cli/electron-runtime.ts';
import { run } from './run.ts';
import { ensureSystemPackages } from './system-packages.ts';

ensureSystemPackages(['chromium']);
run('tsx', ['scripts/build.ts']);
const { executable, flags } = ensureElectron();
run('electron-vite', ['dev', '--watch', '--', ...flags, ...process.argv.slice(2)], {
  ELECTRON_EXEC_PATH: executable,
});
