import pLimit from 'p-limit';
import type { Page } from '../page/page.ts';
import { callTracer, type DebugSession } from './debug-session.ts';

const MAX_ATTEMPTS = 5;

/**
 * Chromium drops input that reaches a page while its debugger is paused, such as the release that was sent right
 * behind a press whose handler throws. So each event waits for the one before, and one that was dropped is sent again.
 */
export function paceInput(page: Page, sessions: DebugSession[]): () => void {
  const inTurn = pLimit(1);
  const pauses = (): number => sessions.reduce((sum, { pauseCount }) => sum + pauseCount, 0);
  const resumed = (): Promise<unknown> => Promise.all(sessions.map((session) => session.resumed));
  /** Undefined while the page is navigating, when Chromium would hold the question back. */
  const received = async (): Promise<string | undefined> => {
    if (page.loading.phase !== 'idle') return undefined;
    const ask = page.frames
      .list()
      .map(async (frame) => [frame.uniqueId, await callTracer(frame, 'inputCount')]);
    return Promise.all(ask).then(String, () => undefined);
  };

  page.cdp.pacer = (params, send) =>
    inTurn(async () => {
      const isMove = 'type' in params && params.type === 'mouseMoved';
      for (let attempt = 1; ; attempt++) {
        const before = isMove ? undefined : await received();
        await resumed();
        const pausesBefore = pauses();
        const result = await send();
        if (pauses() === pausesBefore || attempt === MAX_ATTEMPTS) return result;
        await resumed();
        // A second move to the same point does no harm.
        if (isMove ? attempt > 1 : before === undefined || before !== (await received())) return result;
      }
    });
  return () => (page.cdp.pacer = undefined);
}
