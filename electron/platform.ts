// What differs between the desktops. Nothing here calls Electron, so each decision is tested on any machine.

/** The same as `appId` in electron-builder.yml, which the installer gives to its shortcut. */
export const APP_ID = 'dev.sightline.app';

/** Windows shows a notification only for the id of a shortcut. A checkout has none, and goes by its executable. */
export function appUserModelId(isPackaged: boolean, executable: string): string {
  return isPackaged ? APP_ID : executable;
}

interface Situation {
  platform: NodeJS.Platform;
  isVisible: boolean;
  isFocused: boolean;
  /** Whether the person has left notifications on. */
  wantsNotice: boolean;
  /** False if the desktop has no notifications, or has refused this one. */
  isNotified: boolean;
}

/**
 * Says how a waiting request gets attention besides its notification. macOS drops those of an unsigned app, and
 * Windows those of an app without a shortcut, and neither need say so.
 */
export function attentionFor({ platform, isVisible, isFocused, wantsNotice, isNotified }: Situation) {
  if (isFocused) return 'none';
  if (platform === 'darwin') return 'bounce';
  // A window that is closed to the tray has no button in the task bar to flash.
  const mayGoUnseen = !isVisible && wantsNotice && (platform === 'win32' || !isNotified);
  return mayGoUnseen ? 'show' : 'flash';
}

/** Wayland's portal gives a global shortcut only to an app that has a desktop file under its id. */
export function desktopEntry(command: string[], icon: string): string {
  // An argument is escaped once for the command line, and once more as a value of the file.
  const quoted = (word: string): string => `"${word.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')}"`;
  const escaped = (value: string): string => value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
  const lines = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Sightline',
    `Exec=${escaped(command.map(quoted).join(' '))}`,
    `Icon=${escaped(icon)}`,
    'Categories=Development;',
  ];
  return `${lines.join('\n')}\n`;
}
