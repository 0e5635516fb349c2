import { spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import type { Readable, Writable } from 'node:stream';
import pTimeout from 'p-timeout';
import { ToolError } from '../../../base/tool-error.ts';
import type { Cdp } from '../cdp.ts';
import { connectPipe } from './pipe.ts';

const START_TIMEOUT_MS = 40_000;
const EXIT_TIMEOUT_MS = 3000;

const DISABLED_FEATURES = [
  'Translate',
  'OptimizationHints',
  'MediaRouter',
  'AutofillServerCommunication',
  'HttpsUpgrades',
  'PaintHolding',
  'ProcessPerSiteUpToMainFrameThreshold',
  // These features belong to Chrome's own window, which is never shown, and would start a process
  // for each agent.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'PreloadTopChromeWebUI',
];

const FLAGS = [
  '--headless',
  // A pipe needs no open port, and Chromium exits when it closes, even if the host is killed.
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--no-first-run',
  '--no-default-browser-check',
  '--mute-audio',
  // This also reaches service workers, whose certificate errors no tab is asked about.
  '--allow-insecure-localhost',
  // Otherwise a full-page screenshot would remove the scroll bars permanently and change the page's
  // width.
  '--hide-scrollbars',
  '--deny-permission-prompts',
  '--password-store=basic',
  '--use-mock-keychain',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-sync',
  '--disable-auto-reload',
  '--disable-breakpad',
  '--disable-dev-shm-usage',
  '--disable-back-forward-cache',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-hang-monitor',
  '--disable-ipc-flooding-protection',
  // An action can come before a new page's first frame, and Chromium would drop its input.
  '--allow-pre-commit-input',
  '--enable-features=CDPScreenshotNewSurface',
  `--disable-features=${DISABLED_FEATURES.join()}`,
  // This declares a mouse. Without one, `@media (hover: hover)` rules would not apply.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

export interface Chromium {
  cdp: Cdp;
  close(): Promise<void>;
}

/** The `profile` folder is deleted before the launch and after the exit. */
export async function launchChromium(executable: string, profile: string, args: string[]): Promise<Chromium> {
  const removeProfile = (): Promise<void> => rm(profile, { recursive: true, force: true, maxRetries: 5 });
  await removeProfile();
  // Chromium refuses to run as root with its sandbox.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(executable, [...FLAGS, ...asRoot, `--user-data-dir=${profile}`, ...args], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  let output = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-1000)));
  child.on('error', ({ message }) => (output = message));
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  const cdp = connectPipe(child.stdio[3] as Writable, child.stdio[4] as Readable);
  void exited.then(() => cdp.close());
  const kill = (): Promise<unknown> => {
    child.kill('SIGKILL');
    return exited;
  };
  const untilExit = (): Promise<unknown> =>
    pTimeout(exited, { milliseconds: EXIT_TIMEOUT_MS, fallback: kill });

  try {
    await pTimeout(cdp.send('Browser.getVersion'), { milliseconds: START_TIMEOUT_MS });
  } catch {
    await untilExit();
    const problem = `${executable} did not start. ${output.trim()}`;
    throw new ToolError('UNAVAILABLE', problem, 'Check that it runs, or name another browser in CHROMIUM.');
  }
  return {
    cdp,
    async close() {
      cdp.post('Browser.close');
      await untilExit();
      await removeProfile();
    },
  };
}
