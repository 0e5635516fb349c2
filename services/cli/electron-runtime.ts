import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../base/package.ts';
import { ToolError } from '../base/tool-error.ts';
import { CONDA_ELECTRON_VERSION, installElectronFromConda } from './conda-electron.ts';
import { displayFlags } from './display.ts';
import { downloadElectron, electronPackage } from './electron-download.ts';

const CONDA_FOLDER = join(PACKAGE_ROOT, '.cache', 'electron');

export interface ElectronRuntime {
  executable: string;
  flags: string[];
}

/**
 * Finds or installs Electron. If Electron's own installer cannot download it, conda-forge is tried.
 */
export function ensureElectron(): ElectronRuntime {
  const executable = findExecutable() ?? install();
  const lacksGl = process.platform === 'linux' && !existsSync(join(dirname(executable), 'libGLESv2.so'));
  const flags = [
    // Chromium's sandbox refuses to run as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(lacksGl ? ['--disable-gpu'] : []),
    ...displayFlags(),
  ];
  return { executable, flags };
}

function findExecutable(): string | undefined {
  // The packaged app's command line runs on Electron itself.
  if ('electron' in process.versions) return process.execPath;
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return join(override, 'electron');
  const pathFile = join(electronPackage(), 'path.txt');
  const official = existsSync(pathFile)
    ? [join(electronPackage(), 'dist', readFileSync(pathFile, 'utf8'))]
    : [];
  return [...official, join(CONDA_FOLDER, 'electron')].find((path) => existsSync(path));
}

function install(): string {
  console.log('Downloading Electron.');
  const reason = downloadElectron();
  const installed = findExecutable();
  if (installed) return installed;

  const failure = `Electron's own installer failed (${reason ?? 'no reason given'}).`;
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new ToolError(
      'UNAVAILABLE',
      failure,
      'Set HTTPS_PROXY or ELECTRON_MIRROR, or use "sightline serve".',
    );
  }
  console.log(`${failure} Taking Electron ${CONDA_ELECTRON_VERSION} from conda-forge instead.`);
  return installElectronFromConda(CONDA_FOLDER);
}
