import { Menu, type MenuItemConstructorOptions } from 'electron';

/**
 * The window handles these keys itself. The menu receives them when a browser tab has the focus.
 */
const COMMANDS = [
  { id: 'palette', label: 'Command Palette', accelerator: 'CmdOrCtrl+K' },
  { id: 'review', label: 'Review Request', accelerator: 'CmdOrCtrl+J' },
  { id: 'pause-all', label: 'Pause or Resume All Agents', accelerator: 'CmdOrCtrl+.' },
] as const;

export type MenuCommand = (typeof COMMANDS)[number]['id'];

export function installMenu(run: (command: MenuCommand) => void): void {
  const template: MenuItemConstructorOptions[] = [
    { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
    { role: 'editMenu' },
    { label: 'Control', submenu: COMMANDS.map((command) => ({ ...command, click: () => run(command.id) })) },
    {
      label: 'View',
      submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
    },
    { role: 'windowMenu' },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
