import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import type { Settings } from '../../host/settings.ts';
import { messageOf } from '../../support/errors.ts';
import { type Backend, DEFAULT_VIEWPORT, type Tab } from '../backend.ts';
import { CdpClosed } from '../cdp.ts';
import { type Chromium, launchChromium } from './chromium.ts';
import { findChromium } from './find-chromium.ts';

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
    const chromium = await launchChromium(findChromium(executable), join(this.#home, 'chromium'), args);
    chromium.cdp.once('closed', () => (this.#running = undefined));
    const instance = new Instance(chromium);
    await chromium.cdp.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page' }],
    });
    return instance;
  }
}

class Instance {
  readonly chromium: Chromium;
  readonly #contexts = new Map<string | undefined, Promise<string>>();
  readonly #tabs = new Map<string, Tab>();

  constructor(chromium: Chromium) {
    this.chromium = chromium;
    chromium.cdp.on('Target.attachedToTarget', (event) => this.#adopt(event));
  }

  async openTab(partition: string | undefined): Promise<Tab> {
    const context = this.#contexts.get(partition) ?? this.#createContext();
    this.#contexts.set(partition, context);
    // In a window of its own, a tab is never in the background, where it would draw no frames.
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
    await this.chromium.cdp.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
    return browserContextId;
  }

  #adopt({ sessionId, targetInfo: { targetId, openerId } }: Protocol.Target.AttachedToTargetEvent): void {
    const browser = this.chromium.cdp;
    const tab: Tab = {
      cdp: browser.child(sessionId),
      targetId,
      isEmbedded: false,
      close: () => browser.post('Target.closeTarget', { targetId }),
    };
    this.#tabs.set(targetId, tab);
    tab.cdp.once('closed', () => this.#tabs.delete(targetId));
    if (openerId) this.#tabs.get(openerId)?.onPopup?.(tab);
  }
}
