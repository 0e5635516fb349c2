import type { Cdp } from '../cdp.ts';

/** A navigation that was asked for may never begin, as when the page cancels it. */
const LAPSE_MS = 1000;

/** Whether a browser hands the address to the system, as it does `mailto:` and `tel:`. */
export const isForAnotherProgram = (url: string): boolean =>
  /^(?!(?:https?|wss?|about|blob|data|file|filesystem|javascript|chrome[\w-]*|devtools|view-source):)[\w+.-]+:/.test(
    url,
  );

/** `leaving` lasts until the next document arrives, `parsing` until its scripts have run. */
export type Phase = 'leaving' | 'parsing' | 'loading' | 'idle';

/** Tracks the main frame's URL and the progress of its navigation. */
export class Loading {
  readonly #onChange: () => void;
  #requestId?: string;
  #lapse?: NodeJS.Timeout;
  phase: Phase = 'idle';
  url = 'about:blank';
  /** The URL being navigated to, during the `leaving` phase. */
  destination = '';
  /** How many navigations have begun. */
  count = 0;
  /** Why the last one failed, such as `net::ERR_CONNECTION_REFUSED`. */
  failure?: string;
  status?: number;

  constructor(cdp: Cdp, isMain: (frameId?: string) => boolean, onChange: () => void) {
    this.#onChange = onChange;
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (isMain(frameId) && disposition === 'currentTab' && !this.#requestId && !isForAnotherProgram(url))
        this.expect(url);
    });
    cdp.on('Network.requestWillBeSent', ({ frameId, type, requestId, request }) => {
      if (!isMain(frameId) || type !== 'Document' || isForAnotherProgram(request.url)) return;
      this.expect(request.url);
      clearTimeout(this.#lapse);
      this.#requestId = requestId;
    });
    cdp.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId === this.#requestId) this.status = response.status;
    });
    cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (requestId !== this.#requestId) return;
      this.failure ??= errorText;
      // Unless it was cancelled, an error page follows.
      if (canceled && this.failure === errorText) this.#enter('idle');
      else this.#lapseSoon();
    });
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '');
      this.count++;
      this.#enter('parsing');
    });
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (!isMain(frameId)) return;
      this.url = url;
      if (this.phase === 'leaving' && !this.#requestId) this.#enter('idle');
      else onChange();
    });
    cdp.on('Page.domContentEventFired', () => this.phase === 'parsing' && this.#enter('loading'));
    cdp.on(
      'Page.frameStoppedLoading',
      ({ frameId }) => isMain(frameId) && this.phase !== 'leaving' && this.#enter('idle'),
    );
    cdp.on('Inspector.targetCrashed', () => this.#enter('idle'));
  }

  expect(destination: string): void {
    this.destination = destination;
    this.failure = this.status = undefined;
    this.count++;
    this.#enter('leaving');
    this.#lapseSoon();
  }

  /**
   * A popup without an opener sends no event for its first navigation, so its new document is used
   * instead.
   */
  noteDocument(origin: string): void {
    if (this.url !== 'about:blank' || this.status === undefined || !this.destination.startsWith(origin))
      return;
    this.url = this.destination;
    this.#enter('parsing');
  }

  #lapseSoon(): void {
    clearTimeout(this.#lapse);
    this.#lapse = setTimeout(() => this.#enter('idle'), LAPSE_MS).unref();
  }

  #enter(phase: Phase): void {
    clearTimeout(this.#lapse);
    this.#requestId = undefined;
    this.phase = phase;
    this.#onChange();
  }
}
