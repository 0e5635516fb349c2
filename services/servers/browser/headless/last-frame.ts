import { on } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import { JPEG_QUALITY } from '../backend.ts';
import type { Cdp } from '../cdp.ts';

const PATIENCE_MS = 200;

const casting = new WeakSet<Cdp>();

/**
 * What a tab last drew, as a JPEG in Base64, or nothing if it gives no frame at once. A screencast scales
 * that frame, where a scaled screenshot has the page laid out and drawn again.
 */
export async function lastFrame(cdp: Cdp, maxWidth: number): Promise<string | undefined> {
  if (casting.has(cdp)) return undefined;
  casting.add(cdp);
  const askedAt = Date.now() / 1000;
  const frames = on(cdp, 'Page.screencastFrame', { signal: AbortSignal.timeout(PATIENCE_MS) });
  cdp.post('Page.startScreencast', { format: 'jpeg', quality: JPEG_QUALITY, maxWidth });
  try {
    for await (const [frame] of frames as AsyncIterable<[Protocol.Page.ScreencastFrameEvent]>) {
      // A frame of the screencast before may still have been on its way.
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
