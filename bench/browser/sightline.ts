import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { ensureElectron } from '../../services/cli/electron-runtime.ts';
import { serve, tempHome } from '../../services/testing/host.ts';
import { connectShim } from '../../services/testing/mcp-client.ts';
import { callerOf, type Contestant } from './contestant.ts';

/** Through the stdio shim, as the peers are reached over stdio. */
export async function startSightline(
  name: 'headless' | 'embedded',
  browserFlags: string[] = [],
  project?: string,
): Promise<Contestant & { profile: string }> {
  const home = tempHome({ allow: ['code'], browser: { args: browserFlags } });
  const host = await (name === 'headless' ? serve({ home }) : startApp(home));
  const agent = await connectShim({ home }, { set: 'browser', project });
  const call = callerOf(agent.client);
  let isOpen = false;
  return {
    name,
    profile: join(home, 'chromium'),
    call,
    async open(url) {
      await call(isOpen ? 'navigate_page' : 'open_page', { url });
      isOpen = true;
    },
    snapshot: () => call('take_snapshot'),
    find: async (role, label) =>
      /"ref":"(\w+)"/.exec(await call('find_elements', { target: { role, name: label } }))?.[1],
    clickAndConfirm: (ref) => call('click', { target: { ref } }),
    fill: (ref, value) => call('fill', { target: { ref }, value }),
    evaluate: (expression) => call('evaluate', { expression }),
    screenshot: () => call('take_screenshot'),
    close: () => agent.close().then(() => host.close()),
  };
}

/** Not under Playwright, whose debugger would attach to every page and slow it. */
async function startApp(home: string): Promise<{ close(): Promise<unknown> }> {
  const { executable, flags } = ensureElectron();
  const env = { ...process.env, SIGHTLINE_HOME: home };
  const app = spawn(executable, [PACKAGE_ROOT, ...flags], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(app, 'exit');
  await Promise.race([once(app.stdout, 'data'), exited]);
  if (app.exitCode !== null) throw new Error(`The app exited with ${app.exitCode}.`);
  return {
    close() {
      app.kill();
      return exited;
    },
  };
}
