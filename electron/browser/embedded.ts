import { EventEmitter } from 'node:events';
import { type Session, type WebContents, WebContentsView, type WebPreferences } from 'electron';
import type { Backend, Tab } from '../../services/browser/backend.ts';
import { EmbeddedTab } from './embedded-tab.ts';
import { openPartition } from './partitions.ts';

/** With no preload script, a page has no way to the main process. */
const UNTRUSTED = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  backgroundThrottling: false,
  focusOnNavigation: false,
  disableHtmlFullscreenWindowResize: true,
} satisfies WebPreferences;

/** Tabs as views in the desktop app. The stage puts them in the window. */
export class EmbeddedBackend extends EventEmitter<{ opened: [EmbeddedTab] }> implements Backend {
  readonly kind = 'embedded';
  readonly isRunning = true;
  readonly #partitions = new Map<string | undefined, Session>();
  readonly #tabs = new Map<WebContents | undefined, EmbeddedTab>();
  mayDownload: (tab: Tab | undefined) => boolean = () => false;

  problem(): undefined {
    return undefined;
  }

  async openTab(agent: string | undefined): Promise<Tab> {
    const session =
      this.#partitions.get(agent) ??
      openPartition(agent, {
        mayLoad: async (contents, url) => (await this.#tabs.get(contents)?.mayLoad?.(url)) ?? false,
        mayDownload: (contents) => this.mayDownload(this.#tabs.get(contents)),
      });
    this.#partitions.set(agent, session);
    const tab = this.#adopt(new WebContentsView({ webPreferences: { ...UNTRUSTED, session } }));
    // The debugger has nothing to talk to until there is a document.
    await tab.contents.loadURL('about:blank');
    return tab;
  }

  close(): Promise<void> {
    for (const tab of this.#tabs.values()) tab.close();
    return Promise.resolve();
  }

  #adopt(view: WebContentsView): EmbeddedTab {
    const tab = new EmbeddedTab(view);
    const { contents } = tab;
    view.setBackgroundColor('#fff');
    this.#tabs.set(contents, tab);
    tab.cdp.once('closed', () => this.#tabs.delete(contents));
    contents.setWindowOpenHandler(({ url }) => {
      if (!/^(https?:|blob:|about:blank)/.test(url)) return { action: 'deny' };
      return {
        action: 'allow',
        outlivesOpener: true,
        overrideBrowserWindowOptions: { webPreferences: UNTRUSTED },
        createWindow: (options) =>
          this.#openPopup(tab, url, (options as { webContents?: WebContents }).webContents),
      };
    });
    this.emit('opened', tab);
    return tab;
  }

  /** A link that is opened with the middle button or a modifier comes with no contents, and must be loaded. */
  #openPopup(opener: EmbeddedTab, url: string, webContents: WebContents | undefined): WebContents {
    const webPreferences = { ...UNTRUSTED, session: opener.contents.session };
    const popup = this.#adopt(new WebContentsView({ webPreferences, ...(webContents && { webContents }) }));
    opener.onPopup?.(popup);
    if (!webContents) popup.contents.loadURL(url).catch(() => undefined);
    return popup.contents;
  }
}
