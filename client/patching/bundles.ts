import type { Client } from '../core/client.ts';
import { scriptListeners, scriptUrls } from '../sources/scripts.ts';
import { isLibraryUrl } from '../sources/stack.ts';

const MAX_AT_ONCE = 200;

/** Tells the host of each bundle as it loads, so that the host can keep its source map before an edit replaces it. */
export function reportBundles(client: Client): void {
  const report = (all: string[]): void => {
    const urls = all.filter(
      (url) => /\.m?js(?:\?|$)/.test(url) && !isLibraryUrl(url) && !url.includes('.hot-update.'),
    );
    if (urls.length > 0) client.notify('bundles_loaded', { urls: urls.slice(0, MAX_AT_ONCE) });
  };
  report(scriptUrls());
  scriptListeners.add((url) => report([url]));
}
