import { EventEmitter } from 'node:events';
import type { BrowserWindow, Rectangle } from 'electron';
import { DEFAULT_VIEWPORT } from '../../services/servers/browser/backend.ts';
import type { Page } from '../../services/servers/browser/page/page.ts';
import type { Pages } from '../../services/servers/browser/pages.ts';
import { Backstage } from './backstage.ts';
import { EmbeddedTab } from './embedded-tab.ts';
import type { EmbeddedBackend } from './embedded.ts';
import { Marker } from './marker.ts';

const viewOf = ({ tab }: Page): EmbeddedTab | undefined => (tab instanceof EmbeddedTab ? tab : undefined);

/** Shows one tab in the rectangle that the Browser panel leaves for it, and nowhere else in the window. */
export class Stage extends EventEmitter<{ changed: [] }> {
  readonly #window: BrowserWindow;
  readonly #pages: Pages;
  readonly #marker: Marker;
  readonly #backstage = new Backstage();
  #onStage?: EmbeddedTab;
  #area?: Rectangle;
  /** Whether the person chose the tab, so that it stays while agents act in others. */
  #isPinned = false;
  #wantsFocus = false;
  shown?: Page;

  constructor(window: BrowserWindow, backend: EmbeddedBackend, pages: Pages) {
    super();
    this.#window = window;
    this.#pages = pages;
    this.#marker = new Marker(window);
    backend.on('opened', (tab) => tab.moveTo(this.#backstage.window, { x: 0, y: 0, ...DEFAULT_VIEWPORT }));
    pages.on('opened', (page) => this.#follow(page));
    const arrange = (): void => this.#arrange();
    window.on('hide', arrange).on('show', arrange).on('minimize', arrange).on('restore', arrange);
    // After the window reloads or crashes, the Browser panel is no longer open.
    window.webContents
      .on('did-start-loading', () => this.place(undefined))
      .on('render-process-gone', () => this.place(undefined));
  }

  /**
   * Sets the tab's rectangle in the window's CSS pixels. It is undefined while the panel is closed
   * or covered.
   */
  place(area: Rectangle | undefined): void {
    const zoom = this.#window.webContents.getZoomFactor();
    const scaled = (length: number): number => Math.round(length * zoom);
    this.#area = area && {
      x: scaled(area.x),
      y: scaled(area.y),
      width: scaled(area.width),
      height: scaled(area.height),
    };
    this.#arrange();
  }

  show(page: Page | undefined, isPinned: boolean): void {
    this.shown = page;
    this.#isPinned = isPinned;
    this.#arrange();
    this.emit('changed');
  }

  /** Gives the keyboard to the shown tab, as soon as it is in the window. */
  focus(): void {
    this.#wantsFocus = !this.#onStage;
    this.#onStage?.contents.focus();
  }

  openDevTools(page: Page): void {
    viewOf(page)?.contents.openDevTools({ mode: 'detach' });
  }

  #follow(page: Page): void {
    if (page.isPersons || !this.shown?.isPersons) this.show(page, page.isPersons);
    viewOf(page)?.contents.on('page-title-updated', (_, title) => page.setTitle(title));
    page.on('pointed', (point) => {
      if (!this.#isPinned && page !== this.shown) this.show(page, false);
      if (this.#area && page.tab === this.#onStage) this.#marker.show(this.#area, point);
    });
    page.cdp.once('closed', () => {
      if (page === this.shown)
        this.show(this.#pages.find(page.opener?.id) ?? this.#pages.list().at(-1), false);
    });
  }

  #arrange(): void {
    const window = this.#window;
    if (window.isDestroyed()) return;
    const area = window.isVisible() && !window.isMinimized() ? this.#area : undefined;
    const wanted = area && this.shown && viewOf(this.shown);
    const leaving = this.#onStage === wanted ? undefined : this.#onStage;
    if (leaving && !leaving.cdp.isClosed) {
      if (leaving.contents.isFocused()) window.webContents.focus();
      leaving.moveTo(this.#backstage.window, { ...leaving.view.getBounds(), x: 0, y: 0 });
    }
    this.#onStage = wanted;
    if (area) wanted?.moveTo(window, area);
    if (wanted && this.#wantsFocus) this.focus();
    this.#marker.hide();
  }
}
