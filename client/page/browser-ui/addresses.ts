import { shorten } from '../tree.ts';
import { afterEvent, send } from './notices.ts';

const BROWSER_SCHEME = /^(?:https?|about|blob|data|file|filesystem|javascript):/;

/** Tells of the links that lead to no page: those to a file to download, and those for another program. */
export function followAddresses(): void {
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
    const { downloadRequest, destination } = event as NavigateEvent;
    const address = shorten(destination.url, 200);
    if (!BROWSER_SCHEME.test(address)) {
      // Headless Chromium would start the person's mail program, or show a prompt that swallows all later input.
      event.preventDefault();
      send({ handoff: address });
    } else if (downloadRequest !== null) {
      // The protocol tells of a link's download only when its server answers, which can be after the action's work.
      afterEvent(() => event.defaultPrevented || send({ download: address }));
    }
  });
}
