import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { Input } from '../input.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { Targets } from '../targets.ts';
import type { Questions } from '../tracing/diagnosis.ts';

export interface OnPage {
  pageId?: string;
}

export interface Visit {
  page: Page;
  targets: Targets;
  input: Input;
}

/**
 * Returns the page that the call was checked against, even if the default page changed while it
 * waited for approval.
 */
export function pageFor(pages: Pages, { pageId }: OnPage, call: Call): Page {
  call.signal.throwIfAborted();
  if (call.place?.pageId === undefined) throw pages.missing(call.agent, pageId);
  return pages.choose(call.agent, call.place.pageId);
}

/** The call's page, once it has a document that can answer. */
export async function visit(pages: Pages, args: OnPage, call: Call): Promise<Visit> {
  const page = pageFor(pages, args, call);
  const { loading, frames, health } = page;
  if (page.origins.asking > 0) {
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
  // The page may have gone to another app while the call waited.
  if (page.app !== call.place?.app) await call.reach(page.app);
  call.signal.throwIfAborted();
  const targets = new Targets(page, pages.refs);
  return { page, targets, input: new Input(page, targets) };
}

/** Runs a call that changes the page after the earlier such calls, with the trace and probes that it asks for. */
export async function inTurn<Value extends object>(
  pages: Pages,
  args: OnPage & Questions,
  call: Call,
  run: (visit: Visit) => Promise<Value>,
): Promise<Value> {
  const { page } = await visit(pages, args, call);
  return page.action.enqueue(call, async () => {
    const current = await visit(pages, args, call);
    return pages.diagnoses.during(page, args, call, () => run(current));
  });
}
