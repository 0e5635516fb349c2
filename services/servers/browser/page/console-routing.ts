import type { Cdp } from '../cdp.ts';
import type { PageLine } from './console.ts';
import type { Page } from './page.ts';

/**
 * Passes an error to the current action, and logs each line that the page's client does not forward
 * itself.
 */
export function routeConsoleLine(page: Page, cdp: Cdp, line: PageLine): void {
  const { type, message, stack, contextId, source } = line;
  if ((type === 'error' || line.mismatch) && source !== 'network') page.emit('error_line', line);
  const isForwarded =
    source === 'worker' ? page.link.isNeo : cdp === page.cdp && contextId === page.frames.main?.contextId;
  if (isForwarded) return;
  // A tab's console includes its frames' lines, and a frame with a session has them too.
  const isCopy = source !== 'worker' && page.frameSessions.sessionOf(page.frames.withContext(cdp, contextId));
  page.link.log({ type, message, stack: type === 'error' ? stack : undefined }, isCopy ? 'copy' : 'page');
}
