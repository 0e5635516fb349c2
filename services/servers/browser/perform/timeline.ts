import { clip } from '../../../base/text/text.ts';
import { hasFailed } from '../action-recorder.ts';
import type { Notice } from '../page/browser-ui.ts';
import type { PageLine } from '../page/console.ts';
import type { LoggedRequest } from '../page/network-log.ts';
import type { Page } from '../page/page.ts';

const MAX_EVENTS = 2000;
const REQUEST_TYPES = ['fetch', 'xhr', 'document'];
const MAX_ADDRESS_LENGTH = 100;

export interface TimelineEvent {
  /** Since the first step began. */
  ms: number;
  kind: 'step' | 'request' | 'screen' | 'problem' | 'page';
  text: string;
}

interface Recorded extends TimelineEvent {
  request?: LoggedRequest;
}

/** Records what happens on a page, and when, from now until `stop`. */
export class Timeline {
  readonly #events: Recorded[] = [];
  readonly #open = new Set<LoggedRequest>();
  readonly stop: () => void;
  #startedAt?: number;
  #url: string;
  #lastScreen?: string;
  #dropped = 0;

  constructor(page: Page) {
    this.#url = page.url;
    const onNotice = ({ screen, text }: Notice): void => {
      // An element that a transition shows in stages can be reported at each of them.
      if (screen && screen !== this.#lastScreen) this.add('screen', screen);
      if (text) this.add('page', text);
    };
    const onError = ({ message }: PageLine): unknown => this.add('problem', `error: ${clip(message, 200)}`);
    const onDialog = ({ type, message }: { type: string; message: string }): unknown =>
      this.add('page', `${type} dialog: ${clip(message, 200)}`);
    const onPopup = ({ id }: Page): unknown => this.add('page', `popup ${id} opened`);
    const onAddress = (): void => {
      if (page.url !== this.#url) this.add('page', `went to ${this.#shorten(page.url)}`);
      this.#url = page.url;
    };
    const listen = (toggle: 'on' | 'off'): void => {
      page[toggle]('error_line', onError)[toggle]('popup', onPopup)[toggle]('changed', onAddress);
      page.network[toggle]('started', this.#onStarted);
      page.network[toggle]('answered', this.#onOutcome);
      page.network[toggle]('ended', this.#onOutcome);
      page.ui[toggle]('notice', onNotice);
      page.cdp[toggle]('Page.javascriptDialogOpening', onDialog);
    };
    listen('on');
    this.stop = () => listen('off');
  }

  get now(): number {
    return Math.round(performance.now() - (this.#startedAt ??= performance.now()));
  }

  add(kind: TimelineEvent['kind'], text: string, request?: LoggedRequest): TimelineEvent {
    const event = { ms: this.now, kind, text, request };
    if (kind === 'screen' || kind === 'step') this.#lastScreen = text;
    if (this.#events.length < MAX_EVENTS || kind === 'step') this.#events.push(event);
    else this.#dropped++;
    return event;
  }

  /** Moves an event to the present, behind all that has happened since it was added. */
  postpone(event: TimelineEvent): void {
    event.ms = this.now;
    this.#events.push(...this.#events.splice(this.#events.indexOf(event), 1));
  }

  /** The events in order. `isCaused` tells the requests of the steps from those that ran anyway. */
  list(isCaused: (request: LoggedRequest) => boolean): TimelineEvent[] {
    const events = this.#events.filter(({ request }) => !request || isCaused(request));
    // A request that was answered before anything else happened takes one line.
    const folded = events.flatMap(({ ms, kind, text, request }, index) => {
      const [earlier, later] = [events[index - 1], events[index + 1]];
      if (request && later?.request === request) return [];
      return request && earlier?.request === request
        ? { ms: earlier.ms, kind, text: `${text} after ${ms - earlier.ms} ms` }
        : { ms, kind, text };
    });
    const text = `${this.#dropped} later events were not recorded.`;
    return this.#dropped > 0 ? [...folded, { ms: this.now, kind: 'problem', text }] : folded;
  }

  readonly #onStarted = (request: LoggedRequest): void => {
    if (!REQUEST_TYPES.includes(request.summary.type) || this.#open.size >= MAX_EVENTS) return;
    this.#open.add(request);
    this.add('request', `${this.#nameOf(request)} sent`, request);
  };

  /** A request whose body the page never reads does not end, so its answer counts from the headers. */
  readonly #onOutcome = (request: LoggedRequest): void => {
    if (!this.#open.delete(request)) return;
    const { status, failure } = request.summary;
    const outcome = failure === 'net::ERR_ABORTED' ? 'cancelled' : (failure ?? status ?? 'no answer');
    this.add(
      hasFailed(request.summary) ? 'problem' : 'request',
      `${this.#nameOf(request)} → ${outcome}`,
      request,
    );
  };

  #nameOf({ summary: { method, url } }: LoggedRequest): string {
    return `${method} ${this.#shorten(url)}`;
  }

  /** Leaves out the origin that the page has at the time. */
  #shorten(url: string): string {
    const origin = URL.parse(this.#url)?.origin ?? '';
    return clip(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url, MAX_ADDRESS_LENGTH);
  }
}
