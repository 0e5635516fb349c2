import type { Page } from '@playwright/test';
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

/** The smallest size that the window can have. */
export function makeSmall({ app }: ControlCenter): Promise<void> {
  return app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ x: 0, y: 0, width: 900, height: 540 }),
  );
}

/** The tab at an address, as the person's pointer and keyboard reach it. */
export async function tabAt({ app }: ControlCenter, url: string): Promise<Page> {
  const find = () => app.windows().findLast((page) => page.url().startsWith(url));
  await expect.poll(find).toBeDefined();
  return find();
}

/** The labels of the pins that a page shows. They are in closed shadow roots, which only the protocol can read. */
export async function pinsOn(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
  await session.detach();
  const html = root.children.find(({ localName }) => localName === 'html');
  const marks = html.children.filter(({ attributes }) => attributes?.includes('data-sightline'));
  return marks.flatMap(({ shadowRoots }) => shadowRoots?.[0].children[0].children[0].nodeValue ?? []);
}
