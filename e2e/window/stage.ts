import { connectHttp, type TestAgent } from '../../services/testing/mcp-client.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { type ControlCenter, expect, launchControlCenter, test as base } from '../support/control-center.ts';

export { expect };

type ScriptedApp = Awaited<ReturnType<typeof connectApp>>;

interface Stage {
  agent(name: string): Promise<TestAgent>;
  app(options?: Parameters<typeof connectApp>[1]): Promise<ScriptedApp>;
  /** Closes this with the test. */
  own<Resource extends { close(): unknown }>(resource: Promise<Resource>): Promise<Resource>;
  /** An app of the test's own, for one that changes settings or restarts. */
  launch(options?: Parameters<typeof launchControlCenter>[0]): Promise<ControlCenter>;
}

/** A call with the effect `code`, which a scripted app answers with `label`. */
export const risky = (label = 'done') => ({ id: 'cart', method: 'clear', args: [label] });

export const methodCalls = ({ requests }: ScriptedApp) =>
  requests.filter(({ method }) => method === 'call_method').map(({ params }) => params.args[0]);

export function log(app: ScriptedApp, type: string, message: string, stack?: string): void {
  app.send({ method: 'console_log', params: { type, message, stack, timestamp: Date.now() } });
}

/** Answers the next save dialog, which is the system's own and out of Playwright's reach. */
export function saveTo({ app }: ControlCenter, filePath: string): Promise<void> {
  return app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, filePath);
}

export const test = base.extend<Stage>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  own: async ({}, use) => {
    const resources: { close(): unknown }[] = [];
    await use(async (opening) => {
      const resource = await opening;
      resources.unshift(resource);
      return resource;
    });
    for (const resource of resources) await resource.close();
  },
  launch: ({ own }, use) => use((options) => own(launchControlCenter(options))),
  agent: ({ own, center }, use) => use((name) => own(connectHttp(center, { name }))),
  app: async ({ own, center }, use) => {
    // A call that names no session needs the earlier tests' apps to have gone.
    await expect(center.window.getByRole('contentinfo')).toContainText(/^0 apps/);
    await use((options) => own(connectApp(center, options)));
  },
});
