// Reports what a user would notice outside the DOM, such as prompts and sounds. Only Sightline's
// own browser runs this.
import type { Observed } from '../types.ts';
import { followAddresses } from './addresses.ts';
import { CanvasWatch, followCanvases } from './canvas.ts';
import { followClipboard } from './clipboard.ts';
import { followConnections } from './connections.ts';
import { followMedia } from './media.ts';
import { runChecks, send } from './notices.ts';
import { followPermissions } from './permissions.ts';
import { followPickers, watchPickers } from './pickers.ts';
import { followScreen } from './screen.ts';
import { followValidation } from './validation.ts';

let action:
  { canvases: CanvasWatch; describePicker: () => string | undefined; isAimedHere: boolean } | undefined;

/** It must run before the page's own scripts. */
export function followBrowserUi(): void {
  const isInAction = (): boolean => action !== undefined;
  followValidation();
  followClipboard();
  followPermissions();
  followCanvases();
  followMedia();
  followPickers();
  followAddresses();
  followScreen(isInAction);
  followConnections(isInAction);
  addEventListener('pagehide', runChecks);
}

export function beginBrowserUi(hasTarget: boolean): void {
  action?.canvases.stop();
  action = {
    canvases: new CanvasWatch(),
    describePicker: watchPickers(),
    isAimedHere: hasTarget || window === top,
  };
  action.canvases.begin();
}

/** Sends the notices that are still due. `observed` is what else the action did in this frame. */
export async function finishBrowserUi(observed: Observed | undefined): Promise<void> {
  const ending = action;
  action = undefined;
  runChecks();
  if (!ending) return;
  const text = ending.describePicker();
  if (text) send({ text });
  await ending.canvases.finish(ending.isAimedHere && !text && !observed?.dom && !observed?.requests);
}
