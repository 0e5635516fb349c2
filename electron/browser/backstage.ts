import { BaseWindow } from 'electron';
import { isOnWayland } from '../desktop-setup.ts';

/**
 * An off-screen window of one transparent pixel that holds the tabs which are not shown. A hidden
 * view draws no frames, so it may have no size and a screenshot of it would never arrive.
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
      // Wayland has no `showInactive`, and puts the window where it likes.
      if (isOnWayland()) this.#window.show();
      else this.#window.showInactive();
    }
    return this.#window;
  }
}
