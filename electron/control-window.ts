import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import { PACKAGE_ROOT } from '../services/base/package.ts';
import type { Host } from '../services/host/host.ts';
import { rememberBounds, startingBounds } from './window-bounds.ts';

export function iconPath(name: string): string {
  return join(PACKAGE_ROOT, 'resources', 'icons', `${name}.png`);
}

export function createWindow({ log, settings }: Host): BrowserWindow {
  const applyTheme = (): void => void (nativeTheme.themeSource = settings.current.theme);
  settings.on('changed', applyTheme);
  applyTheme();

  // The window is visible from the start, because one that was never shown drops input sent to its
  // tabs.
  const window = new BrowserWindow({
    title: 'Sightline',
    ...startingBounds(),
    minWidth: 900,
    minHeight: 540,
    icon: iconPath('app'),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111317' : '#f5f6f8',
    webPreferences: {
      preload: join(PACKAGE_ROOT, 'dist', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });

  rememberBounds(window);

  // Closing only hides the window. The host must stay up, because a Neo.mjs app gives up after 15 s
  // without a bridge.
  window.on('close', (event) => {
    event.preventDefault();
    window.hide();
  });

  const contents = window.webContents;
  contents.session.setPermissionRequestHandler((_, __, grant) => grant(false));
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => {
    if (event.url !== contents.getURL()) event.preventDefault();
  });
  contents.on('render-process-gone', (_, { reason }) => {
    log.error({ reason }, 'The window crashed');
    if (reason !== 'launch-failed' && reason !== 'clean-exit') contents.reload();
  });
  return window;
}

export function loadWindow(window: BrowserWindow): Promise<void> {
  const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
  return devServer
    ? window.loadURL(devServer)
    : window.loadFile(join(PACKAGE_ROOT, 'dist', 'renderer', 'index.html'));
}

export function reveal(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
