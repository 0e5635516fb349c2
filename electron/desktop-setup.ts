import { homedir } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
import { messageOf } from '../services/base/errors.ts';
import { readTextFile, writeTextFile } from '../services/base/files/text-file.ts';
import { PACKAGE_ROOT } from '../services/base/package.ts';
import { displayFlags } from '../services/cli/display.ts';
import { iconPath } from './control-window.ts';
import { APP_ID, appUserModelId, desktopEntry } from './platform.ts';

export function isOnWayland(): boolean {
  return app.commandLine.getSwitchValue('ozone-platform') === 'wayland';
}

/** Starts the app again if it was opened without the display flag that the command line gives it. */
export function relaunchForDisplay(): boolean {
  const flags = displayFlags();
  if (flags.length === 0 || process.argv.some((word) => word.startsWith('--ozone-platform='))) return false;
  app.relaunch({ args: [...process.argv.slice(1), ...flags] });
  return true;
}

/** Tells the desktop which app this is. Call it before the app is ready. */
export function introduceApp(): void {
  if (process.platform === 'win32') app.setAppUserModelId(appUserModelId(app.isPackaged, process.execPath));
  if (displayFlags().length === 0) return;
  app.commandLine.appendSwitch('enable-features', 'GlobalShortcutsPortal');
  app.setDesktopName(`${APP_ID}.desktop`);
  const data = process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
  const path = join(data, 'applications', `${APP_ID}.desktop`);
  const entry = desktopEntry([process.execPath, ...(app.isPackaged ? [] : [PACKAGE_ROOT])], iconPath('app'));
  try {
    if (readTextFile(path) !== entry) writeTextFile(path, entry);
  } catch (error) {
    console.error(`The global shortcut may not work: ${messageOf(error)}`);
  }
}
