import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { ToolError } from '../../../base/tool-error.ts';

const HINT = 'Install Chromium or Chrome, or name it in CHROMIUM or in "browser.executable" in config.json.';
const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Chromium'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
    );
  }
  if (process.platform === 'win32') {
    return ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap((variable) =>
      ['Google/Chrome', 'Chromium'].map((name) =>
        join(process.env[variable] ?? 'C:/', name, 'Application/chrome.exe'),
      ),
    );
  }
  return ['/usr/bin/chromium', '/usr/bin/google-chrome', '/opt/google/chrome/chrome', '/snap/bin/chromium'];
}

/** A browser that was asked for by name is never replaced by another. */
export function findChromium(setting?: string): string {
  const fromEnvironment = process.env.CHROMIUM;
  const named = fromEnvironment || setting;
  for (const candidate of named ? [named] : [...COMMANDS, ...usualPlaces()]) {
    const found = which.sync(candidate, { nothrow: true });
    if (found) return found;
  }
  const source = fromEnvironment ? 'CHROMIUM' : '"browser.executable"';
  const problem = named
    ? `${source} names ${named}, which is not a program.`
    : 'No Chromium or Chrome was found.';
  throw new ToolError('UNAVAILABLE', problem, HINT);
}
