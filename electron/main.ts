import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { app, dialog } from 'electron';
import { openHome } from '../services/base/home.ts';
import { ToolError } from '../services/base/tool-error.ts';
import { completeEnvironment } from '../services/cli/environment.ts';
import { type Host, startHost } from '../services/host/host.ts';
import { drawAttention } from './attention.ts';
import { EmbeddedBackend } from './browser/embedded.ts';
import { createWindow, loadWindow, reveal } from './control-window.ts';
import { introduceApp, relaunchForDisplay } from './desktop-setup.ts';
import { createFeatures } from './features/index.ts';
import { parseFlags } from './flags.ts';
import { openGate } from './ipc/gate.ts';
import { openTray } from './tray.ts';

const STDERR = 2;

async function start(): Promise<void> {
  const flags = parseFlags(process.argv);
  const home = openHome();
  if (relaunchForDisplay()) {
    app.exit();
    return;
  }
  // The single-instance lock lives in this folder, so each home has its own app.
  app.setPath('userData', join(home, 'window'));
  app.setName('Sightline');
  if (!app.requestSingleInstanceLock()) {
    console.log('Sightline is already open, and has been brought to the front.');
    app.exit();
    return;
  }

  // Chromium otherwise drops input until a page has painted content, and a blank canvas is not content.
  app.commandLine.appendSwitch('allow-pre-commit-input');
  introduceApp();
  // An app that is opened from the Finder or a launcher has no terminal, and none of the shell's variables.
  await completeEnvironment(home, app.isPackaged && process.env.TERM === undefined);
  await app.whenReady();
  const host = await startHost({ home, flags, browser: new EmbeddedBackend(), onStopped: () => app.exit() });
  host.approvals.attend();
  stopWithApp(host);

  const window = createWindow(host);
  const context = { host, window };
  openGate(context, createFeatures(context));
  openTray(context);
  drawAttention(context);
  app.on('second-instance', () => reveal(window)).on('activate', () => reveal(window));
  await loadWindow(window);
  console.log(`Sightline ${host.address.version} is ready. MCP is at ${host.address.mcpUrl}`);
}

function stopWithApp(host: Host): void {
  app.on('before-quit', (event) => {
    event.preventDefault();
    void host.close();
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void host.close());
  // The process that started the app may have exited and closed these pipes.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  // Electron's default is a modal box, which would stall every agent until somebody closes it.
  process.on('uncaughtException', (error) => host.log.error({ err: error }, 'Uncaught exception'));
  process.on('unhandledRejection', (error) => host.log.error({ err: error }, 'Unhandled rejection'));
}

/**
 * Errors are shown in a dialog only to a user. A program that started the app would wait on it for
 * ever.
 */
function wasStartedByPerson(): boolean {
  const output = fstatSync(STDERR);
  return isatty(STDERR) || (app.isPackaged && !output.isFile() && !output.isFIFO());
}

async function fail(error: unknown): Promise<void> {
  const { message, hint } = ToolError.from(error);
  console.error(error instanceof ToolError ? `${message}\n${hint}` : error);
  if (wasStartedByPerson()) {
    await app.whenReady();
    dialog.showErrorBox('Sightline could not start', `${message}\n\n${hint}`);
  }
  app.exit(1);
}

// Not awaited: Electron is not ready until this module has finished loading.
start().catch(fail);
