import type { Protocol } from 'devtools-protocol';
import type { Cdp } from '../cdp.ts';
import type { Page } from '../page/page.ts';
import { CLIENT_URL } from '../page/set-up.ts';
import { Scripts, type TracingWorker } from './scripts.ts';

const LINGER_MS = 120_000;

const attached = new WeakMap<Cdp, AttachedDebugger>();

/**
 * The Debugger domain of one renderer process. Enabling it makes V8 send every script's inline source map, which
 * can be tens of megabytes, so it stays enabled for a while after a trace. Meanwhile it has no breakpoints and skips
 * all pauses, and it is disabled before the next document would pay for it.
 */
export class AttachedDebugger {
  readonly scripts: Scripts;
  readonly #page: Page;
  readonly #cdp: Cdp;
  readonly #enabled: Promise<unknown>;
  #idle?: NodeJS.Timeout;
  #hasNavigated = false;

  private constructor(page: Page, cdp: Cdp, worker: TracingWorker) {
    this.#page = page;
    this.#cdp = cdp;
    this.scripts = new Scripts(cdp, worker, ({ url, pageUrl }) =>
      page.context.sources.pinnedMapOf({ url: pageUrl, pageId: page.id }, url),
    );
    this.#listen('on');
    this.#enabled = Promise.all([
      cdp.send('Debugger.enable', {}),
      // The client throws and catches errors of its own, and `evaluate` runs scripts with no URL.
      cdp.send('Debugger.setBlackboxPatterns', { patterns: [`^${CLIENT_URL}$`], skipAnonymous: true }),
    ]);
    this.#enabled.catch(() => this.#detach());
  }

  static of(page: Page, cdp: Cdp, worker: TracingWorker): AttachedDebugger {
    const found = attached.get(cdp) ?? new AttachedDebugger(page, cdp, worker);
    attached.set(cdp, found);
    clearTimeout(found.#idle);
    found.#idle = undefined;
    return found;
  }

  async activate(): Promise<void> {
    this.scripts.forgetLoads();
    await Promise.all([this.#enabled, this.#cdp.send('Debugger.setSkipAllPauses', { skip: false })]);
  }

  /** It also ends a pause that has begun and has not been reported yet. */
  release(): void {
    this.#cdp.post('Debugger.setSkipAllPauses', { skip: true });
    this.#cdp.post('Debugger.setPauseOnExceptions', { state: 'none' });
    this.#cdp.post('Debugger.resume', {});
    if (this.#hasNavigated) this.#detach();
    else this.#idle = setTimeout(this.#detach, LINGER_MS).unref();
  }

  #listen(toggle: 'on' | 'off'): void {
    this.#cdp[toggle]('Debugger.scriptParsed', this.#noteScript)[toggle]('closed', this.#detach);
    this.#page[toggle]('changed', this.#noteChange);
  }

  readonly #noteScript = (event: Protocol.Debugger.ScriptParsedEvent): void => {
    if (event.url !== CLIENT_URL) this.scripts.add(event, this.#page.url);
  };

  readonly #noteChange = (): void => {
    this.#hasNavigated ||= this.#page.loading.phase === 'leaving' || this.#page.loading.phase === 'parsing';
    if (this.#idle && (this.#hasNavigated || this.#page.isPersons)) this.#detach();
  };

  readonly #detach = (): void => {
    if (attached.get(this.#cdp) !== this) return;
    attached.delete(this.#cdp);
    clearTimeout(this.#idle);
    this.#listen('off');
    this.#cdp.post('Debugger.disable');
  };
}
