import { TabRefusal } from '../../pipeline/tab-claims.ts';
import type { Page } from './page.ts';

/** The protocol's commands, and the methods of the page's driver, by which an action changes a page. */
const ACTS =
  /^(Input\.(dispatch|insert|ime|synthesize)|DOM\.setFileInputFiles$|Page\.handleJavaScriptDialog$|(aim|focus|scroll|startFilling)$)/;

/** An action's handler runs on after its tab is taken, so each of its next steps is refused here. */
export function refuseStoppedAction(page: Page, method: string): void {
  const reason: unknown = (page.actor ?? page.turn)?.signal.reason;
  if (reason instanceof TabRefusal && ACTS.test(method)) throw reason;
}

/** Clears away what an action that was stopped halfway has left in the way of the person's own input. */
export function clearStoppedAction(page: Page): void {
  if (!page.actor && !page.turn) return;
  page.cdp.post('Input.setInterceptDrags', { enabled: false });
  page.cdp.post('Input.cancelDragging');
  for (const frame of page.frames.list()) frame.call('endPress').catch(() => undefined);
}
