import { app, globalShortcut, Menu, Tray } from 'electron';
import { plural } from '../services/base/text/text.ts';
import { iconPath, reveal } from './control-window.ts';
import { live, type WindowContext } from './ipc/feature.ts';

/** This shortcut is global, so it is one that other applications are unlikely to use. */
const PAUSE_SHORTCUT = 'CmdOrCtrl+Alt+Shift+P';
const REPEAT_MS = 700;

/** Escapes ampersands, because a single one marks a menu's access key. */
function asLabel(text: string): string {
  return text.replaceAll('&', '&&');
}

/** Adds the tray icon, from which the user can pause agents while the window is closed. */
export function openTray({ host: { agents, approvals, log }, window }: WindowContext): void {
  const tray = new Tray(iconPath('tray')).on('click', () => reveal(window));
  const change = (act: () => void) => (): void => {
    try {
      act();
    } catch (error) {
      log.error({ err: error }, 'A pause could not be saved');
    }
  };
  let pressedAt = -Infinity;
  const toggleAll = change(() => {
    // A key that is held down repeats, which must not resume the agents that it has just paused.
    const isRepeat = performance.now() - pressedAt < REPEAT_MS;
    pressedAt = performance.now();
    if (!isRepeat) agents.setAllPaused(!agents.allPaused);
  });
  if (!globalShortcut.register(PAUSE_SHORTCUT, toggleAll)) log.warn(`${PAUSE_SHORTCUT} is taken`);

  const read = () => ({
    waiting: approvals.list().length,
    allPaused: agents.allPaused,
    pauses: agents.pauseState,
    connected: agents.list().filter(({ connections }) => connections > 0).length,
    // An individually paused agent stays listed while disconnected, so that it can be resumed.
    listed: agents
      .list()
      .filter(({ paused, connections }) => connections > 0 || (paused && !agents.pauseState.all))
      .map(({ name, paused }) => ({ name, paused })),
  });

  function draw({ waiting, allPaused, pauses, connected, listed }: ReturnType<typeof read>): void {
    const activity =
      waiting > 0 ? `${plural(waiting, 'request')} waiting` : `${plural(connected, 'agent')} connected`;
    const status = pauses.summary ? [activity, pauses.summary] : [activity];
    tray.setImage(iconPath(waiting > 0 ? 'tray-waiting' : allPaused ? 'tray-paused' : 'tray'));
    tray.setToolTip(`Sightline: ${status.join('. ')}`);
    // Each item does what its label says, even if the state has moved on since the menu was opened.
    const pauseAll = { label: 'Pause all agents', click: change(() => agents.setAllPaused(true)) };
    const resumeAll = { label: 'Resume all agents', click: change(() => agents.setAllPaused(false)) };
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...status.map((line) => ({ label: asLabel(line), enabled: false })),
        { label: 'Open Sightline', click: () => reveal(window) },
        { type: 'separator' },
        ...(allPaused ? [] : [pauseAll]),
        ...(pauses.all ? [resumeAll] : []),
        ...listed.map(({ name, paused }) => ({
          label: asLabel(`${paused ? 'Resume' : 'Pause'} ${name}`),
          click: change(() => agents.setPaused(name, !paused)),
        })),
        { type: 'separator' },
        { label: 'Quit Sightline', click: () => app.quit() },
      ]),
    );
  }

  // The menu is rebuilt only when its content changes: every call emits `changed`, and replacing an
  // open menu closes it.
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
