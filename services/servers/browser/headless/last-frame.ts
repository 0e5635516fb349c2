import { on } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import { JPEG_QUALITY } from '../backend.ts';
import type { Cdp } from '../cdp.ts';

const PATIENCE_MS = 200;

const casting = new WeakSet<Cdp>();

/**
 * Returns a tab's last frame as a Base64 JPEG, or undefined if none arrives quickly. A screencast
 * scales the existing frame, whereas a scaled screenshot lays out and draws the page again.
 */
export async function lastFrame(cdp: Cdp, maxWidth: number): Promise<string | undefined> {
  if (casting.has(cdp)) return undefined;
  casting.add(cdp);
  const askedAt = Date.now() / 1000;
  const frames = on(cdp, 'Page.screencastFrame', { signal: AbortSignal.timeout(PATIENCE_MS) });
  cdp.post('Page.startScreencast', { format: 'jpeg', quality: JPEG_QUALITY, maxWidth });
  try {
    for await (const [frame] of frames as AsyncIterable<[Protocol.Page.ScreencastFrameEvent]>) {
      // A frame from the previous screencast may still arrive, so the timestamp is checked.
      if ((frame.metadata.timestamp ?? 0) >= askedAt) return frame.data;
    }
  } catch {
    // The time ran out.
  } finally {
    cdp.post('Page.stopScreencast');
    casting.delete(cdp);
  }
  return undefined;
}
