import type { EventEmitter } from 'node:events';
import {
  type BaseWindow,
  type BrowserWindow,
  type Clipboard,
  clipboard,
  type Rectangle,
  type WebContents,
  type WebContentsView,
} from 'electron';
import { JPEG_QUALITY, type Tab } from '../../services/servers/browser/backend.ts';
import type { Cdp } from '../../services/servers/browser/cdp.ts';

/** Electron replaces `prompt` in the main frame with a function that throws. An iframe still has the real one. */
const RESTORE_PROMPT = `if (window === top) {
  const prompt = (...args) => {
    const frame = Object.assign(document.createElement('iframe'), { hidden: true });
    frame.setAttribute('data-sightline', '');
    try {
      return document.documentElement.appendChild(frame).contentWindow.prompt(...args);
    } finally {
      frame.remove();
    }
  };
  addEventListener('readystatechange', () => (window.prompt = prompt), { capture: true, once: true });
}`;

/** A page in a view of the desktop app. */
export class EmbeddedTab implements Tab {
  readonly view: WebContentsView;
  readonly contents: WebContents;
  readonly cdp: Cdp;
  readonly targetId: string;
  readonly isEmbedded = true;
  relay?: Tab['relay'];
  onPopup?: Tab['onPopup'];
  delegate?: Tab['delegate'];
  acceptsCertificate?: Tab['acceptsCertificate'];
  #parent?: BaseWindow | BrowserWindow;

  constructor(view: WebContentsView, { cdp, targetId }: Pick<Tab, 'cdp' | 'targetId'>) {
    const contents = view.webContents;
    this.view = view;
    this.contents = contents;
    this.cdp = cdp;
    this.targetId = targetId;
    contents.once('destroyed', () => {
      if (this.#parent && !this.#parent.isDestroyed()) this.#parent.contentView.removeChildView(view);
      this.cdp.close();
    });
    contents.on('render-process-gone', () => this.cdp.emit('Inspector.targetCrashed'));
    this.cdp.post('Page.addScriptToEvaluateOnNewDocument', { source: RESTORE_PROMPT });

    // Electron would show a native dialog, which takes the keyboard focus. CDP answers the dialog
    // instead.
    (contents as EventEmitter).removeAllListeners('-run-dialog').on('-run-dialog', () => undefined);
    // Electron cannot keep a "Leave this site?" prompt open for an answer, so the page is always
    // left.
    contents.on('will-prevent-unload', (event) => event.preventDefault());
    contents.on('content-bounds-updated', (event) => event.preventDefault());
    contents.on('certificate-error', (event, url, error, _, decide) => {
      event.preventDefault();
      decide(this.acceptsCertificate?.(url, error) ?? false);
    });
    // Left alone, Electron picks the first device or certificate.
    contents.on('select-bluetooth-device', (event, _, choose) => {
      event.preventDefault();
      choose('');
    });
    contents.on('select-client-certificate', (event, _url, _list, choose) => {
      event.preventDefault();
      (choose as () => void)();
    });
  }

  moveTo(parent: BaseWindow | BrowserWindow, bounds: Rectangle): void {
    if (parent !== this.#parent) parent.contentView.addChildView(this.view);
    this.#parent = parent;
    this.view.setBounds(bounds);
  }

  async capture(area: Rectangle, width: number, format: 'jpeg' | 'png'): Promise<string> {
    const image = (await this.contents.capturePage(area)).resize({ width, quality: 'good' });
    return (format === 'png' ? image.toPNG() : image.toJPEG(JPEG_QUALITY)).toString('base64');
  }

  /**
   * `clipboard.readText` returns a string in older versions of Electron, and a promise in newer
   * ones.
   */
  readClipboard(): Promise<string> {
    return Promise.resolve(clipboard.readText());
  }

  /** Older versions of Electron name the selection in an argument. */
  readSelection(): Promise<string> {
    if (process.platform !== 'linux') return Promise.resolve('');
    const board: { selection?: Clipboard; readText(kind: 'selection'): Promise<string> } = clipboard;
    return Promise.resolve(board.selection ? board.selection.readText() : board.readText('selection'));
  }

  close(): void {
    if (!this.contents.isDestroyed()) this.contents.close();
  }
}
