import { setTimeout as sleep } from 'node:timers/promises';
import { clip, plural } from '../../base/text/text.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { Download } from './downloads.ts';
import type { Notice } from './page/browser-ui.ts';
import type { LoggedRequest } from './page/network-log.ts';
import type { Page } from './page/page.ts';

const MAX_SENTENCES = 8;
const MAX_DOWNLOADS = 10;
const MAX_NOTICES = 200;
/** Even an action that has used up its time waits this long for a file. */
const MIN_DOWNLOAD_WAIT_MS = 500;
const POLL_MS = 10;
const STREAM_TYPES = /event-stream|ndjson|jsonl|json-seq|stream\+json/;
/** A response with no Content-Length that is still arriving after this long counts as a stream. */
const STREAM_AGE_MS = 1000;

export type BrowserEffects = Pick<Result<'browser', 'click'>, 'browser' | 'downloads'> & {
  pending: string[];
};

function headerOf({ responseHeaders = {} }: LoggedRequest, name: string): string | undefined {
  return Object.entries(responseHeaders).find(([key]) => key.toLowerCase() === name)?.[1];
}

export function isStream(request: LoggedRequest): boolean {
  const { type, status, pending } = request.summary;
  if (!pending || status === undefined || (type !== 'fetch' && type !== 'xhr')) return false;
  const isLong =
    performance.now() - request.startedAt > STREAM_AGE_MS && !headerOf(request, 'content-length');
  return STREAM_TYPES.test(headerOf(request, 'content-type') ?? '') || (isLong && request.chunks > 1);
}

/** The browser drops a navigation whose answer is a file, and begins the download a moment later. */
function becameDownload(request: LoggedRequest): boolean {
  const { type, status = 0 } = request.summary;
  const isShown = /html/.test(headerOf(request, 'content-type') ?? '');
  const isFile = /^attachment/i.test(headerOf(request, 'content-disposition') ?? '') || !isShown;
  return type === 'document' && request.wasDropped === true && status >= 200 && status < 204 && isFile;
}

/** Gathers what the browser itself does during one call, from now until `stop`. */
export class BrowserReport {
  readonly #page: Page;
  readonly #startedAt = performance.now();
  readonly #sentences = new Set<string>();
  readonly #announced: string[] = [];
  readonly #downloads = new Set<Download>();
  #chooser: Notice['chooser'];
  /** Why the reply may not claim that nothing changed. */
  doubt?: string;

  constructor(page: Page) {
    this.#page = page;
    page.ui.on('notice', this.#onNotice).on('download', this.#onDownload);
  }

  stop(): void {
    this.#page.ui.off('notice', this.#onNotice).off('download', this.#onDownload);
  }

  /** Waits for the downloads that the call started, within its time. `requests` are those of the page and its popups. */
  async finish(requests: LoggedRequest[]): Promise<BrowserEffects> {
    const awaited = await this.#awaitDownloads(requests);
    const { unreported } = this.#page.ui;
    const told = [...unreported].filter((download) => this.#downloads.has(download) || !download.isRunning);
    for (const download of told) if (!download.isRunning) unreported.delete(download);
    const downloads = told.slice(0, MAX_DOWNLOADS).map((download) => ({
      ...download.describe(),
      earlier: !this.#downloads.has(download) || undefined,
    }));
    const sentences = [...this.#sentences, ...requests.flatMap((request) => describeStream(request) ?? [])];
    const browser = sentences.slice(0, MAX_SENTENCES);
    if (sentences.length > MAX_SENTENCES) browser.push(`And ${sentences.length - MAX_SENTENCES} more.`);
    if (this.#chooser && this.#chooser !== 'answered')
      browser.push(
        `A file chooser opened for ${this.#chooser}. To answer it, call upload_file on the same target.`,
      );
    if (told.length > MAX_DOWNLOADS)
      browser.push(
        `${plural(told.length - MAX_DOWNLOADS, 'more download')} went to the same downloads folder.`,
      );
    const pending = [...awaited, ...told.flatMap(({ isRunning, name }) => (isRunning ? name : []))];
    return {
      browser: browser.length > 0 ? browser : undefined,
      downloads: downloads.length > 0 ? downloads : undefined,
      pending: pending.slice(0, MAX_DOWNLOADS).map((name) => `download of ${name}`),
    };
  }

  /** Waits for downloads, and returns the URLs of those that were announced but have not begun. */
  async #awaitDownloads(requests: LoggedRequest[]): Promise<string[]> {
    const page = this.#page;
    const notBegun = (): string[] => {
      const documents = requests.filter(({ summary }) => summary.type === 'document');
      // A link's download that is redirected to another origin turns into a navigation.
      const announced = documents.some(({ frameId }) => frameId === page.frames.mainId)
        ? []
        : this.#announced;
      const answered = documents.filter(becameDownload).map(({ summary }) => clip(summary.url, 200));
      return [...announced, ...answered].slice(this.#downloads.size);
    };
    const isDone = (): boolean =>
      notBegun().length === 0 && ![...this.#downloads].some(({ isRunning }) => isRunning);
    const deadline = Math.max(
      this.#startedAt + page.context.settings.current.browser.settleTimeoutMs,
      performance.now() + MIN_DOWNLOAD_WAIT_MS,
    );
    while (!isDone() && !page.health.dialog && performance.now() < deadline) await sleep(POLL_MS);
    return notBegun();
  }

  readonly #onNotice = ({ text, doubt, handoff, download, chooser }: Notice): void => {
    for (const sentence of [handoff && `The page asked to open ${handoff} in another program.`, text])
      if (sentence && this.#sentences.size < MAX_NOTICES) this.#sentences.add(sentence);
    if (download && this.#announced.length < MAX_NOTICES) this.#announced.push(download);
    this.doubt ??= doubt;
    this.#chooser = chooser ?? this.#chooser;
  };

  readonly #onDownload = (download: Download): void => {
    if (this.#downloads.size < MAX_NOTICES) this.#downloads.add(download);
  };
}

/**
 * Only a worker's sockets are reported here. The injected client reports the document's, since it
 * knows whether the action opened them.
 */
function describeStream(request: LoggedRequest): string | undefined {
  const { type, url, status, pending } = request.summary;
  const isSocket =
    request.isFromWorker && /websocket|eventsource/.test(type) && !url.includes('appWorkerId=');
  return isStream(request) || (isSocket && pending && status)
    ? `A stream from ${clip(url, 200)} opened and is still running.`
    : undefined;
}
