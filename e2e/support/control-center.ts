import { once } from 'node:events';
import { _electron, type Browser, chromium, test as base } from '@playwright/test';
import which from 'which';
import { readHostFile } from '../../services/base/host-file.ts';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { ensureElectron } from '../../services/cli/electron-runtime.ts';
import { tempHome } from '../../services/testing/host.ts';

export { expect } from '@playwright/test';

interface LaunchOptions {
  home?: string;
  config?: object;
  flags?: string[];
  env?: Record<string, string>;
  /** The executable of a packaged app, to run in place of the checkout. */
  packaged?: string;
}

export type ControlCenter = Awaited<ReturnType<typeof launchControlCenter>>;

/** Starts the built Electron app. The result is a host for `connectShim`, `connectHttp` and `connectApp`. */
export async function launchControlCenter({
  config,
  home = tempHome(config),
  flags = [],
  env,
  packaged,
}: LaunchOptions = {}) {
  const electron = ensureElectron();
  const { ELECTRON_RUN_AS_NODE, ...inherited } = process.env;
  const app = await _electron.launch({
    executablePath: packaged ?? electron.executable,
    args: [...(packaged ? [] : [PACKAGE_ROOT]), ...electron.flags, ...flags],
    env: {
      ...(inherited as Record<string, string>),
      SIGHTLINE_HOME: home,
      // On Wayland, the app writes its desktop file there.
      XDG_DATA_HOME: home,
      GITHUB_REPOSITORY: 'none',
      ...env,
    },
    colorScheme: null,
  });
  const child = app.process();
  const exited = once(child, 'exit');
  const window = await app.firstWindow();
  const panels = window.getByRole('navigation', { name: 'Panels' });
  await panels.waitFor();
  const address = readHostFile(home);
  if (!address) throw new Error('The app opened without a host.');

  return {
    app,
    window,
    home,
    address,
    approvals: window.getByRole('region', { name: 'Approvals' }),
    /** Opens a panel by its title, and gives the main area. */
    async show(title: string) {
      await panels.getByRole('button', { name: title, exact: true }).click();
      return window.getByRole('main');
    },
    async close(): Promise<void> {
      if (child.exitCode === null && child.signalCode === null) await app.close();
      await exited;
    },
  };
}

/** The system's Chromium, for apps that connect from outside Sightline. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch(chromiumOptions());
}

export function chromiumOptions() {
  const executablePath = which.sync('chromium', { nothrow: true });
  return executablePath ? { executablePath } : { channel: 'chrome' };
}

/** `center` is one app for all the tests of a worker, so leave it as it was found. */
export const test = base.extend<object, { center: ControlCenter }>({
  center: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const center = await launchControlCenter();
      await use(center);
      await center.close();
    },
    { scope: 'worker' },
  ],
});
