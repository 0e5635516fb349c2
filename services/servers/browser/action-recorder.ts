import type { ErrorEffect, RequestEffect } from '../../../client/page/types.ts';
import { serverErrorsOf } from '../../apps/server-logs/server-errors.ts';
import { clip } from '../../base/text/text.ts';
import type { ToolError } from '../../base/tool-error.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { type BrowserEffects, BrowserReport, isStream } from './browser-report.ts';
import type { PageLine } from './page/console.ts';
import { VUE_SUMMARY } from './page/hydration.ts';
import { isForAnotherProgram } from './page/loading.ts';
import type { LoggedRequest } from './page/network-log.ts';
import type { Page } from './page/page.ts';

const MAX_ERRORS = 10;
const MAX_REQUESTS = 1000;
/** The request types that the injected client cannot observe: scripts, styles and documents. */
const LOADS = ['script', 'stylesheet', 'document'];

/** Records what CDP reports about a page, from construction until `stop`. */
export class ActionRecorder {
  readonly popups: Page[] = [];
  readonly requests: LoggedRequest[] = [];
  readonly #page: Page;
  readonly #errors = new Map<string, PageLine & { count: number }>();
  readonly #navigationsBefore: number;
  readonly #startedAt = Date.now();
  readonly #report: BrowserReport;
  readonly stop: () => void;
  announcedPopups = 0;
  refusal?: ToolError;

  constructor(page: Page) {
    this.#page = page;
    this.#navigationsBefore = page.loading.count;
    this.#report = new BrowserReport(page);
    const onError = (line: PageLine): void => {
      const known = this.#errors.get(line.message);
      if (known) known.count++;
      else if (this.#errors.size < MAX_ERRORS) this.#errors.set(line.message, { ...line, count: 1 });
    };
    const onRequest = (request: LoggedRequest): unknown =>
      this.requests.length < MAX_REQUESTS && this.requests.push(request);
    const onPopup = (popup: Page): unknown => this.popups.push(popup);
    const onWindowOpen = ({ url }: { url: string }): unknown =>
      isForAnotherProgram(url) || this.announcedPopups++;
    const onRefused = (refusal: ToolError): unknown => (this.refusal ??= refusal);
    const listen = (toggle: 'on' | 'off'): void => {
      page[toggle]('error_line', onError)[toggle]('popup', onPopup)[toggle]('refused', onRefused);
      page.network[toggle]('started', onRequest);
      page.cdp[toggle]('Page.windowOpen', onWindowOpen);
    };
    listen('on');
    this.stop = () => {
      listen('off');
      this.#report.stop();
    };
  }

  /** Leaves out the popups that were opened only to download a file. */
  get shownPopups(): Page[] {
    return this.popups.filter(({ ui }) => !ui.isOnlyForDownload);
  }

  /** The note that replaces "Nothing changed" when a canvas may have changed. */
  get doubt(): string | undefined {
    return this.#report.doubt && `No text or state changed. ${this.#report.doubt}`;
  }

  /**
   * Waits for the downloads that the action began, and reports them along with the browser's other
   * effects.
   */
  browserEffects(): Promise<BrowserEffects> {
    const ofPopups = this.popups.flatMap(({ network }) => network.list());
    return this.#report.finish([
      ...this.requests,
      ...ofPopups.filter(({ summary }) => summary.type === 'document'),
    ]);
  }

  get hasNavigated(): boolean {
    return this.#page.loading.count !== this.#navigationsBefore;
  }

  /**
   * Rises with each navigation or load, after which the page must be asked again whether it has
   * settled.
   */
  get mark(): number {
    return this.#page.loading.count + this.#loads().length;
  }

  pendingLoads(): string[] {
    return this.#loads().flatMap((request) => {
      const { pending, method, url } = request.summary;
      return pending && !isStream(request) ? `${method} ${clip(url, 200)}` : [];
    });
  }

  /**
   * Lists the requests that the injected client does not report. `all` adds the rest, for when a
   * navigation discarded its report.
   */
  unseenRequests(all: boolean): RequestEffect[] {
    return this.requests.flatMap(({ summary, isFromWorker }) => {
      const { type, method, url, status, failure, pending } = summary;
      const isCall = type === 'fetch' || type === 'xhr';
      const isTold = isCall ? all || isFromWorker : type === 'document' || hasFailed(summary);
      return isTold && !url.endsWith('/favicon.ico') && !isForAnotherProgram(url)
        ? { method, url: clip(url, 300), status, failure, pending }
        : [];
    });
  }

  /**
   * `seen` and `unrelated` come from the injected client, which knows each error's component and
   * whether the action caused it.
   */
  errors(seen: ErrorEffect[] = [], unrelated: string[] = []): Promise<ErrorEffect[]> {
    const { id: pageId, url, context } = this.#page;
    const isSame = (told: string, { message }: PageLine): boolean =>
      told.replace(/\s+/g, ' ').includes(message.replace(/^Uncaught (\(in promise\) )?/, '').slice(0, 60));
    const own = [...this.#errors.values()].filter(
      (line) =>
        seen.some(({ message }) => isSame(message, line)) || !unrelated.some((told) => isSame(told, line)),
    );
    const isExplained = own.some(({ mismatch }) => mismatch);
    return Promise.all(
      own
        .filter(({ message }) => !isExplained || message !== VUE_SUMMARY)
        .map(async (line) => {
          if (line.mismatch) return line.mismatch;
          const { origin } = line.stack ? await context.sources.mapStack({ url, pageId }, line.stack) : {};
          const [, file, row] = /(https?:\/\/\S+):(\d+):\d+/.exec(line.stack) ?? [];
          return {
            message: clip(line.message, 500),
            file: origin?.file ?? file,
            line: origin?.line ?? (row ? Number(row) : undefined),
            component: seen.find(({ message, component }) => component && isSame(message, line))?.component,
            count: line.count > 1 ? line.count : undefined,
          };
        }),
    );
  }

  /** The errors that a server under `sightline run` has printed for the page's requests. */
  serverErrors(call: Call, requests: RequestEffect[]): ReturnType<typeof serverErrorsOf> {
    const urls = requests.map(({ url }) => URL.parse(url, this.#page.url)?.href ?? url);
    return serverErrorsOf(this.#page.context, { startedAt: this.#startedAt, urls }, call);
  }

  #loads(): LoggedRequest[] {
    return this.requests.filter(
      ({ summary: { type }, isFromWorker }) =>
        LOADS.includes(type) || (isFromWorker && /fetch|xhr/.test(type)),
    );
  }
}

export function hasFailed({ status = 0, failure }: { status?: number; failure?: string }): boolean {
  return status >= 400 || failure !== undefined;
}
