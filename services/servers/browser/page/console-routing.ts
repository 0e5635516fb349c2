import type { Cdp } from '../cdp.ts';
import type { PageLine } from './console.ts';
import type { Page } from './page.ts';

/**
 * Passes an error to the current action, and logs each line that the page's client does not forward
 * itself.
 */
export function routeConsoleLine(page: Page, cdp: Cdp, line: PageLine): void {
  const { type, message, stack, contextId, source } = line;
  if (type === 'error' && source !== 'network') page.emit('error_line', line);
  const isForwarded =
    source === 'worker' ? page.link.isNeo : cdp === page.cdp && contextId === page.frames.main?.contextId;
  if (!isForwarded) page.link.log({ type, message, stack: type === 'error' ? stack : undefined });
}
