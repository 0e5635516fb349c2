import type { AppAddress, ToolServer } from '../../core/pipeline/call.ts';
import type { Backend } from './backend.ts';
import { clockTool } from './clock/clock-tool.ts';
import type { BrowserDependencies } from './dependencies.ts';
import { HeadlessBackend } from './headless/headless.ts';
import { inspectTool } from './inspection/inspect-element.ts';
import { appAt, webAddress } from './page/addresses.ts';
import { Pages } from './pages.ts';
import { performTool } from './perform/perform.ts';
import { storageTool } from './storage/storage-tool.ts';
import { actionTools } from './tools/actions.ts';
import { evaluateTool } from './tools/evaluate.ts';
import { navigationTools } from './tools/navigation.ts';
import { networkTools } from './tools/network.ts';
import { profileTool } from './tools/profile.ts';
import { readTools } from './tools/reads.ts';
import { screenshotTool } from './tools/screenshot.ts';
import { uploadTool } from './tools/upload.ts';
import { UntrustedOrigins } from './untrusted-origins.ts';

const PAGELESS = ['healthcheck', 'list_pages'];

export function createBrowser(
  host: Omit<BrowserDependencies, 'untrusted'>,
  backend: Backend = new HeadlessBackend(host.home, host.settings),
): ToolServer<'browser'> & { pages: Pages; untrusted: UntrustedOrigins } {
  const context = { ...host, untrusted: new UntrustedOrigins(host.settings) };
  const pages = new Pages(context, backend);
  return {
    name: 'browser',
    pages,
    untrusted: context.untrusted,
    locate(tool, { pageId, url }, { agent }) {
      if (tool === 'open_page') return { place: placeAt(String(url)), tellsOfTabs: true };
      const page = PAGELESS.includes(tool) ? undefined : pages.locate(agent, pageId as string | undefined);
      if (!page) return { tellsOfTabs: true };
      const place = { ...page.link.session?.place, app: page.app, pageId: page.id, url: page.url };
      return { place, target: page };
    },
    async close() {
      await Promise.all([backend.close(), pages.diagnoses.close()]);
    },
    tools: {
      healthcheck() {
        const problem = backend.problem();
        return {
          status: problem ? 'unhealthy' : 'healthy',
          timestamp: new Date().toISOString(),
          backend: backend.kind,
          running: backend.isRunning,
          pages: pages.list().length,
          problem,
        };
      },
      ...navigationTools(context, pages),
      ...readTools(pages),
      ...actionTools(context, pages),
      ...networkTools(pages),
      manage_clock: clockTool(pages),
      manage_storage: storageTool(pages, context.history),
      perform: performTool(pages),
      upload_file: uploadTool(pages),
      evaluate: evaluateTool(pages),
      take_screenshot: screenshotTool(pages),
      inspect_element: inspectTool(pages),
      profile_page: profileTool(context, pages),
    },
  };
}

/** Returns undefined for an invalid address, and leaves the error message to the handler. */
function placeAt(address: string): AppAddress | undefined {
  try {
    return { app: appAt(webAddress(address).href) };
  } catch {
    return undefined;
  }
}
