import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** The folder in which desktop programs keep their settings. */
export function applicationSettings(platform = process.platform, env = process.env): string {
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (platform === 'win32') return env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/**
 * Windows gives an MSIX package a private copy of `%APPDATA%`. The package reads a file from there if it has one,
 * and from the real folder only otherwise.
 */
export function claudeDesktopFile(platform = process.platform, env = process.env): string {
  const fileIn = (folder: string): string => join(folder, 'Claude', 'claude_desktop_config.json');
  const usual = fileIn(applicationSettings(platform, env));
  const packages = join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Packages');
  if (platform !== 'win32' || !existsSync(packages)) return usual;
  const packaged = readdirSync(packages)
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => fileIn(join(packages, name, 'LocalCache', 'Roaming')));
  return [...packaged, usual].find((file) => existsSync(file)) ?? packaged[0] ?? usual;
}
