import { shorten } from '../tree.ts';
import { afterEvent, listen, send } from './notices.ts';

const BROWSER_SCHEME = /^(?:https?|about|blob|data|file|filesystem|javascript):/;

/** Reports links that open no page: downloads, and addresses meant for another program. */
export function followAddresses(): void {
  const { navigation } = globalThis as { navigation?: Navigation };
  navigation?.addEventListener('navigate', (event) => {
    const { downloadRequest, destination } = event;
    const address = shorten(destination.url, 200);
    if (!BROWSER_SCHEME.test(address)) {
      // Headless Chromium would start the person's mail program, or show a prompt that swallows all later input.
      event.preventDefault();
      send({ handoff: address });
    } else if (downloadRequest !== null) {
      // CDP reports a download only once the server answers, which can be after the action has
      // ended.
      afterEvent(() => event.defaultPrevented || send({ download: address }));
    }
  });

  // There is no `navigate` event for a click with Alt, nor in a sandboxed iframe.
  listen('click', (event) => {
    const link = event.composedPath().find((step) => step instanceof HTMLAnchorElement);
    if (!link || !/^(?:https?|blob|data):/.test(link.href)) return;
    const { altKey, ctrlKey, metaKey, shiftKey } = event as MouseEvent;
    const isSandboxedFile =
      !navigation?.currentEntry && link.hasAttribute('download') && !link.href.startsWith('http');
    if (isSandboxedFile || (altKey && !ctrlKey && !metaKey && !shiftKey))
      afterEvent(() => event.defaultPrevented || send({ download: shorten(link.href, 200) }));
  });
}
