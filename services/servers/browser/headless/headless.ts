import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../../base/errors.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { type Backend, DEFAULT_VIEWPORT, type Permission, type Tab } from '../backend.ts';
import { CdpClosed } from '../cdp.ts';
import { type Chromium, launchChromium } from './chromium.ts';
import { transferOf } from './downloads.ts';
import { findChromium } from './find-chromium.ts';

/** These are denied until granted, to match the desktop app, which has no "prompt" state. */
const ASKED_FOR: Permission[] = ['clipboard-read', 'geolocation', 'notifications', 'camera', 'microphone'];
/**
 * Closed tabs are remembered this long, because a popup can close before Chromium reports its
 * download.
 */
const CLOSED_TAB_MS = 5000;

/** A headless Chromium that starts with the first tab, and again if it has died. */
export class HeadlessBackend implements Backend {
  readonly kind = 'headless';
  readonly #home: string;
  readonly #settings: Settings;
  #running?: Promise<Instance>;

  constructor(home: string, settings: Settings) {
    this.#home = home;
    this.#settings = settings;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  problem(): string | undefined {
    try {
      findChromium(this.#settings.current.browser.executable);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  async openTab(partition: string | undefined): Promise<Tab> {
    this.#running ??= this.#start().catch((error: unknown) => {
      this.#running = undefined;
      throw error;
    });
    return (await this.#running).openTab(partition);
  }

  async close(): Promise<void> {
    const instance = await this.#running?.catch(() => undefined);
    await instance?.chromium.close();
  }

  async #start(): Promise<Instance> {
    const { executable, args } = this.#settings.current.browser;
    const profile = join(this.#home, 'chromium');
    const chromium = await launchChromium(findChromium(executable), profile, args);
    chromium.cdp.once('closed', () => (this.#running = undefined));
    const instance = new Instance(chromium, join(profile, 'incoming'));
    await chromium.cdp.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page' }],
    });
    return instance;
  }
}

type ContextTab = Tab & { browserContextId?: string };

class Instance {
  readonly chromium: Chromium;
  readonly #contexts = new Map<string | undefined, Promise<string>>();
  readonly #tabs = new Map<string, ContextTab>();
  /** Where Chromium writes downloads until they are complete. */
  readonly #incoming: string;

  constructor(chromium: Chromium, incoming: string) {
    this.chromium = chromium;
    this.#incoming = incoming;
    chromium.cdp.on('Browser.downloadWillBegin', (event) => this.#download(event));
    chromium.cdp.on('Target.attachedToTarget', (event) => this.#adopt(event));
  }

  async openTab(partition: string | undefined): Promise<Tab> {
    const context = this.#contexts.get(partition) ?? this.#createContext();
    this.#contexts.set(partition, context);
    // Each tab gets its own window, because a background tab draws no frames.
    const { targetId } = await this.chromium.cdp.send('Target.createTarget', {
      url: 'about:blank',
      browserContextId: await context,
      newWindow: true,
      ...DEFAULT_VIEWPORT,
    });
    const tab = this.#tabs.get(targetId);
    if (!tab) throw new CdpClosed();
    return tab;
  }

  async #createContext(): Promise<string> {
    const { browserContextId } = await this.chromium.cdp.send('Target.createBrowserContext', {});
    await Promise.all([
      this.chromium.cdp.send('Browser.setDownloadBehavior', {
        behavior: 'allowAndName',
        downloadPath: this.#incoming,
        eventsEnabled: true,
        browserContextId,
      }),
      this.#setPermissions(browserContextId, undefined, []),
    ]);
    return browserContextId;
  }

  #setPermissions(
    browserContextId: string | undefined,
    origin: string | undefined,
    granted: Permission[],
  ): Promise<unknown> {
    return Promise.all(
      ASKED_FOR.map((name) =>
        this.chromium.cdp.send('Browser.setPermission', {
          permission: { name },
          setting: granted.includes(name) ? 'granted' : 'denied',
          origin,
          browserContextId,
        }),
      ),
    );
  }

  #download(event: Protocol.Browser.DownloadWillBeginEvent): void {
    const browser = this.chromium.cdp;
    const tab = [...this.#tabs.values()].find(({ delegate }) => delegate?.hadFrame(event.frameId));
    if (tab) {
      tab.delegate?.onDownload(transferOf(browser, this.#incoming, tab.browserContextId, event));
      return;
    }
    // The event does not say which context a download is in, and only that context can cancel it.
    for (const context of this.#contexts.values())
      context.then(
        (browserContextId) => browser.post('Browser.cancelDownload', { guid: event.guid, browserContextId }),
        () => undefined,
      );
  }

  #adopt({ sessionId, targetInfo }: Protocol.Target.AttachedToTargetEvent): void {
    const { targetId, openerId, browserContextId } = targetInfo;
    const browser = this.chromium.cdp;
    const tab: ContextTab = {
      cdp: browser.child(sessionId),
      targetId,
      browserContextId,
      isEmbedded: false,
      setPermissions: (origin, granted) => this.#setPermissions(browserContextId, origin, granted),
      close: () => browser.post('Target.closeTarget', { targetId }),
    };
    this.#tabs.set(targetId, tab);
    askAboutCertificates(tab);
    tab.cdp.once('closed', () => setTimeout(() => this.#tabs.delete(targetId), CLOSED_TAB_MS).unref());
    if (openerId) this.#tabs.get(openerId)?.onPopup?.(tab);
  }
}

/** These commands are deprecated, but the one that replaces them can only ignore the errors of all sites at once. */
function askAboutCertificates(tab: Tab): void {
  const { cdp } = tab;
  cdp.on('Security.certificateError', ({ eventId, errorType, requestURL }) => {
    const action = tab.acceptsCertificate?.(requestURL, errorType) ? 'continue' : 'cancel';
    cdp.post('Security.handleCertificateError', { eventId, action });
  });
  cdp.post('Security.enable');
  cdp.post('Security.setOverrideCertificateErrors', { override: true });
}
