import { EventEmitter } from 'node:events';
import { type Session, type WebContents, WebContentsView, type WebPreferences } from 'electron';
import type { Backend, Tab } from '../../services/servers/browser/backend.ts';
import { Debugger } from './debugger.ts';
import { EmbeddedTab } from './embedded-tab.ts';
import { openPartition } from './partitions.ts';
import { Relay } from './relay.ts';

/**
 * The settings for untrusted pages. Without a preload script, a page cannot reach the main process.
 */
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

/** Opens tabs as WebContentsViews in the desktop app. `Stage` positions them in the window. */
export class EmbeddedBackend extends EventEmitter<{ opened: [EmbeddedTab] }> implements Backend {
  readonly kind = 'embedded';
  readonly isRunning = true;
  readonly #partitions = new Map<string | undefined, Session>();
  readonly #open = new Set<WebContents>();
  readonly #tabs = new Set<EmbeddedTab>();
  readonly #relay = new Relay();
  #debugger?: Debugger;

  problem(): undefined {
    return undefined;
  }

  async openTab(agent: string | undefined): Promise<Tab> {
    const session = this.#partitions.get(agent) ?? openPartition(agent, () => [...this.#tabs]);
    this.#partitions.set(agent, session);
    const tab = await this.#adopt(new WebContentsView({ webPreferences: { ...UNTRUSTED, session } }));
    // The debugger has nothing to talk to until there is a document.
    await tab.contents.loadURL('about:blank');
    return tab;
  }

  close(): Promise<void> {
    for (const contents of this.#open) contents.close();
    return Promise.resolve();
  }

  async #adopt(view: WebContentsView, opener?: EmbeddedTab): Promise<EmbeddedTab> {
    const contents = view.webContents;
    view.setBackgroundColor('#fff');
    this.#open.add(contents);
    contents.once('destroyed', () => this.#open.delete(contents));
    // The main process answers these commands at once, so a popup is attached before it starts to
    // load.
    const tab = new EmbeddedTab(view, await (this.#debugger ??= new Debugger()).attach(contents));
    this.#tabs.add(tab);
    tab.cdp.once('closed', () => this.#tabs.delete(tab));
    tab.relay = (answer) => this.#relay.urlFor(answer);
    this.#allowPopups(tab);
    this.emit('opened', tab);
    opener?.onPopup?.(tab);
    return tab;
  }

  #allowPopups(opener: EmbeddedTab): void {
    const open = (url: string, webContents: WebContents | undefined): WebContents => {
      const webPreferences = { ...UNTRUSTED, session: opener.contents.session };
      const view = new WebContentsView({ webPreferences, ...(webContents && { webContents }) });
      // A link that is opened with the middle button or a modifier comes with no contents, and must be loaded.
      this.#adopt(view, opener)
        .then((popup) => (webContents ? undefined : popup.contents.loadURL(url)))
        .catch(() => undefined);
      return view.webContents;
    };
    opener.contents.setWindowOpenHandler(({ url }) => {
      if (!/^(https?:|blob:|about:blank)/.test(url)) return { action: 'deny' };
      return {
        action: 'allow',
        outlivesOpener: true,
        overrideBrowserWindowOptions: { webPreferences: UNTRUSTED },
        createWindow: (options) => open(url, (options as { webContents?: WebContents }).webContents),
      };
    });
  }
}
