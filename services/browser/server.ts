import type { HostContext } from '../host/context.ts';
import type { ToolServer } from '../pipeline/call.ts';
import type { Backend } from './backend.ts';
import { HeadlessBackend } from './headless/headless.ts';
import { Pages } from './pages.ts';
import { actionTools } from './tools/actions.ts';
import { evaluateTool } from './tools/evaluate.ts';
import { navigationTools } from './tools/navigation.ts';
import { networkTools } from './tools/network.ts';
import { profileTool } from './tools/profile.ts';
import { readTools } from './tools/reads.ts';
import { screenshotTool } from './tools/screenshot.ts';
import { uploadTool } from './tools/upload.ts';

const PAGELESS = ['healthcheck', 'open_page', 'list_pages'];

export function createBrowser(
  context: HostContext,
  backend: Backend = new HeadlessBackend(context.home, context.settings),
): ToolServer<'browser'> & { pages: Pages } {
  const pages = new Pages(context, backend);
  return {
    name: 'browser',
    pages,
    locate(tool, { pageId }, { agent }) {
      const page = PAGELESS.includes(tool) ? undefined : pages.peek(agent, pageId as string | undefined);
      return (
        page && {
          app: page.url,
          ...page.link.session?.place,
          pageId: page.id,
          url: page.url,
          takenOver: page.takenOver || undefined,
        }
      );
    },
    close: () => backend.close(),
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
      upload_file: uploadTool(pages),
      evaluate: evaluateTool(pages),
      take_screenshot: screenshotTool(pages),
      profile_page: profileTool(context, pages),
    },
  };
}
