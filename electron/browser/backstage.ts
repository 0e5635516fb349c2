import { BaseWindow } from 'electron';

/**
 * A window of one transparent pixel, off the screen, for the tabs that the person does not see. A view that is
 * hidden, or whose window is, draws no frames: it may have no size, and a screenshot of it never arrives.
 */
export class Backstage {
  #window?: BaseWindow;

  get window(): BaseWindow {
    if (!this.#window || this.#window.isDestroyed()) {
      this.#window = new BaseWindow({
        title: 'Sightline tabs',
        x: -10_000,
        y: -10_000,
        width: 1,
        height: 1,
        show: false,
        frame: false,
        transparent: true,
        hasShadow: false,
        focusable: false,
        skipTaskbar: true,
        hiddenInMissionControl: true,
      });
      this.#window.setIgnoreMouseEvents(true);
      this.#window.showInactive();
    }
    return this.#window;
  }
}
