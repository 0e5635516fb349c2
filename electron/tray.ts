import { app, globalShortcut, Menu, Tray } from 'electron';
import { plural } from '../services/support/text.ts';
import { iconPath, reveal } from './control-window.ts';
import { live, type WindowContext } from './ipc/feature.ts';

/** Works in every application, so it is one that none of them is likely to use. */
const PAUSE_SHORTCUT = 'CmdOrCtrl+Alt+Shift+P';

/** Keeps the veto within reach while the window is closed. */
export function openTray({ host: { agents, approvals, log }, window }: WindowContext): void {
  const tray = new Tray(iconPath('tray')).on('click', () => reveal(window));
  const toggleAll = (): void => agents.setAllPaused(!agents.allPaused);
  if (!globalShortcut.register(PAUSE_SHORTCUT, toggleAll)) log.warn(`${PAUSE_SHORTCUT} is taken`);

  const read = () => ({
    waiting: approvals.list().length,
    allPaused: agents.allPaused,
    connected: agents
      .list()
      .flatMap(({ name, paused, connections }) => (connections > 0 ? [{ name, paused }] : [])),
  });

  function draw({ waiting, allPaused, connected }: ReturnType<typeof read>): void {
    const status =
      waiting > 0
        ? `${plural(waiting, 'request')} waiting`
        : `${plural(connected.length, 'agent')} connected`;
    tray.setImage(iconPath(waiting > 0 ? 'tray-waiting' : allPaused ? 'tray-paused' : 'tray'));
    tray.setToolTip(`Sightline: ${status}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        { label: 'Open Sightline', click: () => reveal(window) },
        { type: 'separator' },
        {
          label: allPaused ? 'Resume all agents' : 'Pause all agents',
          click: toggleAll,
        },
        ...connected.map(({ name, paused }) => ({
          // A single ampersand marks a menu's access key.
          label: `${paused ? 'Resume' : 'Pause'} ${name.replaceAll('&', '&&')}`,
          click: () => agents.setPaused(name, !paused),
        })),
        { type: 'separator' },
        { label: 'Quit Sightline', click: () => app.quit() },
      ]),
    );
  }

  // Every call changes its agent, and a menu that is replaced while open closes.
  let drawn = '';
  live(
    read,
    [agents, 'changed'],
    [approvals, 'changed'],
  )((state) => {
    if (JSON.stringify(state) === drawn) return;
    drawn = JSON.stringify(state);
    draw(state);
  });
}
