import { ToolError } from '../../base/tool-error.ts';
import type { ActionRecorder } from './action-recorder.ts';
import { unlessGone } from './page/frames.ts';
import type { Page } from './page/page.ts';

const POPUP_WAIT_MS = 2000;
/** A Neo.mjs worker loads hundreds of modules before it dials the bridge. */
const NEO_WAIT_MS = 10_000;

export interface Settled {
  /** Whether every frame finished its work before the time-out. */
  isQuiet: boolean;
  /** What the browser itself still waits for. */
  pending: string[];
}

/** Waits for the work in each frame, and for the navigations, scripts and popups that it leads to. */
export async function settle(page: Page, recorder: ActionRecorder): Promise<Settled> {
  const { loading, frames } = page;
  const { callTimeoutMs, browser } = page.context.settings.current;
  const limit = performance.now() + callTimeoutMs;
  let deadline = performance.now() + browser.settleTimeoutMs;
  const timeLeft = (): number => Math.max(0, Math.round(deadline - performance.now()));
  const isUnderWay = (): boolean =>
    recorder.hasNavigated && (loading.phase === 'leaving' || loading.phase === 'parsing');
  const isLoaded = (): boolean =>
    (!recorder.hasNavigated || loading.phase === 'idle') && recorder.pendingLoads().length === 0;

  for (;;) {
    if (isUnderWay()) {
      // Navigation gets the longer call time-out, because a dev server can be slow to serve a
      // page's first modules.
      await page.until(() => !isUnderWay(), limit - performance.now());
      if (isUnderWay()) return { isQuiet: true, pending: [`navigation to ${loading.destination}`] };
      deadline = performance.now() + browser.settleTimeoutMs;
    }
    await page.until(() => isLoaded() || isUnderWay(), timeLeft());
    if (isUnderWay()) continue;
    const mark = recorder.mark;
    const quiet = await Promise.all(
      frames.list().map((frame) =>
        frame.call('settle', timeLeft()).catch((error: unknown) => {
          if (!(isUnderWay() && error instanceof ToolError && error.code === 'TIMEOUT')) unlessGone(error);
        }),
      ),
    );
    const isOutOfTime = timeLeft() === 0 && !isUnderWay();
    if (recorder.mark !== mark && !isOutOfTime) continue;
    await awaitPopups(page, recorder);
    const pending = recorder.pendingLoads().slice(0, 10);
    return {
      isQuiet: !quiet.includes(false),
      pending: isLoaded() || pending.length > 0 ? pending : ['page load'],
    };
  }
}

/** Waits for a new document's session, and returns an explanation if it does not connect. */
export async function awaitSession(page: Page): Promise<string | undefined> {
  if (page.loading.phase === 'leaving') return undefined;
  const about = await page.refresh().catch(unlessGone);
  if (!about?.isNeo || (await page.until(() => page.link.isNeo, NEO_WAIT_MS))) return undefined;
  return `This Neo.mjs app has not connected. Its neuralLinkUrl must be ${page.context.bridge.url}.`;
}

async function awaitPopups(page: Page, recorder: ActionRecorder): Promise<void> {
  await page.until(() => recorder.popups.length >= recorder.announcedPopups, POPUP_WAIT_MS);
  for (const popup of recorder.popups) {
    // A popup that closes or opens a dialog has still been opened, and its opener is told so.
    await popup
      .until(() => popup.loading.count > 0, POPUP_WAIT_MS / 4)
      .then(() =>
        popup.until(
          () => popup.loading.phase === 'idle',
          page.context.settings.current.browser.settleTimeoutMs,
        ),
      )
      .catch(() => undefined);
  }
}
