import type { Driver } from '../../../../client/page/driver.ts';
import { TabRefusal } from '../../../core/pipeline/tab-claims.ts';
import type { Page } from './page.ts';

/** The protocol's commands by which an action changes a page. */
const ACTING_COMMAND =
  /^(Input\.(dispatch|insert|ime|synthesize)|DOM\.setFileInputFiles|Page\.handleJavaScriptDialog)/;

/** The methods of the page's driver that change the page. */
const ACTING_METHODS: string[] = [
  ...(['aim', 'locateDrop', 'scroll', 'scrollOptions', 'focus', 'focusEnabled', 'focusForTyping'] as const),
  ...(['startFilling', 'paste', 'prepareBox', 'endTyping', 'selectText', 'leaveChooser'] as const),
] satisfies (keyof Driver)[];

/**
 * An action's handler keeps running after its tab is taken away, so its remaining steps are refused
 * here.
 */
export function refuseStoppedAction(page: Page, method: string): void {
  const reason: unknown = page.action.current?.signal.reason;
  if (reason instanceof TabRefusal && (ACTING_COMMAND.test(method) || ACTING_METHODS.includes(method)))
    throw reason;
}

/**
 * Ends any drag or press guard left by an interrupted action, which would block the user's own
 * input.
 */
export function clearStoppedAction(page: Page): void {
  if (!(page.action.current?.signal.reason instanceof TabRefusal)) return;
  page.cdp.post('Input.setInterceptDrags', { enabled: false });
  page.cdp.post('Input.cancelDragging');
  for (const frame of page.frames.list()) frame.call('endPress').catch(() => undefined);
}
