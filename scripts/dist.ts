// Packages the build in dist/ for this platform, around the Electron that the tests run on.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { build } from 'electron-builder';
import { ensureElectron } from '../services/cli/electron-runtime.ts';
import { prune } from './prune.ts';

const { executable } = ensureElectron();
const electronVersion = execFileSync(executable, ['-p', 'process.versions.electron'], {
  env: { ELECTRON_RUN_AS_NODE: '1' },
  encoding: 'utf8',
}).trim();
const electronDist =
  process.platform === 'darwin' ? executable.replace(/\/Electron\.app\/.*/, '') : dirname(executable);

await build({
  publish: 'never',
  dir: process.argv.includes('--dir'),
  config: {
    electronDist,
    electronVersion,
    afterPack: ({ packager, appOutDir }) => prune(join(packager.getResourcesDir(appOutDir), 'app')),
  },
});
