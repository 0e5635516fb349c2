import which from 'which';
import { run } from './run.ts';

/**
 * Maps Debian packages to the commands that show they are installed. `chromium` also brings
 * Electron's libraries.
 */
const COMMANDS = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  xvfb: ['xvfb-run'],
  xauth: ['xauth'],
  xdotool: ['xdotool'],
};

type SystemPackage = keyof typeof COMMANDS;

/** Installs what is missing when root; otherwise prints the command. Returns whether all is there. */
export function ensureSystemPackages(wanted: SystemPackage[]): boolean {
  if (process.platform !== 'linux') return true;
  const missing = wanted.filter((name) => !COMMANDS[name].some(isOnPath));
  if (missing.length === 0) return true;

  const install = ['install', '-y', '--no-install-recommends', ...missing];
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) {
    console.error(`Missing: ${missing.join(', ')}. On Debian or Ubuntu, install with:`);
    console.error(`  sudo apt-get ${install.join(' ')}`);
    return false;
  }
  console.log(`Installing ${missing.join(', ')}.`);
  run('apt-get', ['update', '-qq']);
  run('apt-get', [...install, '-qq'], { DEBIAN_FRONTEND: 'noninteractive' });
  return true;
}

function isOnPath(command: string): boolean {
  return which.sync(command, { nothrow: true }) !== null;
}
