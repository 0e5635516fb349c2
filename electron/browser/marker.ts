import { type BrowserWindow, type Point, type Rectangle, WebContentsView } from 'electron';

const SIZE = 22;
const DOT =
  '<body style="margin: 0; height: 100vh; background: radial-gradient(closest-side, #4056d8 35%, #4056d860 40% 95%, transparent)">';
const SHOWN_MS = 1200;

/**
 * Shows a dot where an agent acts. It is a separate view, so the page and its screenshots do not
 * include it.
 */
export class Marker {
  readonly #window: BrowserWindow;
  #view?: WebContentsView;
  #timer?: NodeJS.Timeout;

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  show(area: Rectangle, { x, y }: Point): void {
    const view = (this.#view ??= createDot());
    const within = (at: number, length: number): number =>
      Math.round(Math.max(0, Math.min(at - SIZE / 2, length - SIZE)));
    // Adding the view again raises it above any tab that was added later.
    const { contentView } = this.#window;
    if (contentView.children.at(-1) !== view) contentView.addChildView(view);
    view.setVisible(true);
    view.setBounds({
      x: area.x + within(x, area.width),
      y: area.y + within(y, area.height),
      width: SIZE,
      height: SIZE,
    });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.hide(), SHOWN_MS);
  }

  hide(): void {
    this.#view?.setVisible(false);
  }
}

/** A plain View would be drawn beneath the page. */
function createDot(): WebContentsView {
  const view = new WebContentsView({
    webPreferences: { sandbox: true, javascript: false, focusOnNavigation: false },
  });
  view.setBackgroundColor('#00000000');
  view.webContents.loadURL(`data:text/html,${encodeURIComponent(DOT)}`).catch(() => undefined);
  return view;
}
