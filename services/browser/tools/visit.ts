import type { Call } from '../../pipeline/call.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import { Input } from '../input.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { Targets } from '../targets.ts';

export interface OnPage {
  pageId?: string;
}

export interface Visit {
  page: Page;
  targets: Targets;
  input: Input;
}

/** A call stays with the page where it was located, however long it has waited for approval. */
export function pageFor(pages: Pages, { pageId }: OnPage, call: Call): Page {
  return pages.choose(call.agent, call.place?.pageId ?? pageId);
}

/** The call's page, once it has a document that can answer. */
export async function visit(pages: Pages, args: OnPage, call: Call): Promise<Visit> {
  const page = pageFor(pages, args, call);
  const { loading, frames, health } = page;
  if (page.sites.asking > 0) {
    const problem = `The page waits for the person to approve going to ${loading.destination}.`;
    throw new ToolError('CONFLICT', problem, 'Call wait_for_approval first.');
  }
  const obstacle = health.obstacle();
  if (obstacle) throw obstacle;
  const hasDocument = (): boolean => loading.phase !== 'leaving' && frames.main !== undefined;
  if (!(await page.until(hasDocument, page.context.settings.current.browser.responseTimeoutMs))) {
    const problem = `The page is still waiting for ${loading.destination}.`;
    throw new ToolError('TIMEOUT', problem, 'Check the server, or go elsewhere with navigate_page.');
  }
  const targets = new Targets(page, pages.refs);
  return { page, targets, input: new Input(page, targets) };
}

/** The same for a call that changes the page, after those before it. */
export async function inTurn<Value>(
  pages: Pages,
  args: OnPage,
  call: Call,
  run: (visit: Visit) => Promise<Value>,
): Promise<Value> {
  const { page } = await visit(pages, args, call);
  return page.inTurn(async () => {
    call.signal.throwIfAborted();
    if (page.takenOver && !call.agent.isPerson) {
      throw new ToolError('PAUSED', 'The person has taken over this page.', 'Wait until they hand it back.');
    }
    return run(await visit(pages, { pageId: page.id }, call));
  });
}
