import { runsScripts } from '../core/scheduling.ts';
import { receiversOf } from './reach.ts';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'];

/**
 * `missed`: the press was about to land on something else. `lost`: it never reached this document.
 * `slipped`: it landed, and the element moved away before the release, so the browser gave it no click.
 */
export type PressOutcome = 'hit' | 'missed' | 'lost' | 'slipped';

/**
 * Blocks a press that would land on the wrong element, because the page can move between aiming and
 * pressing.
 */
export class PressGuard {
  #press?: { element: Element; receivers: EventTarget[]; box: DOMRect; outcome: PressOutcome };

  /**
   * The guard listens before the page's scripts run, so that they cannot stop an event from
   * reaching it.
   */
  constructor() {
    this.#listen();
  }

  begin(element: Element): void {
    // `document.open()` removes every listener. Adding one that is still there does nothing.
    this.#listen();
    const box = element.getBoundingClientRect();
    this.#press = { element, receivers: receiversOf(element), box, outcome: runsScripts() ? 'lost' : 'hit' };
  }

  end(): PressOutcome | undefined {
    const press = this.#press;
    this.#press = undefined;
    // A press on an embedded document is never seen here, so it counts as a hit.
    return press?.outcome === 'lost' &&
      press.element.matches(':is(iframe, object, embed), :has(iframe, object, embed)')
      ? 'hit'
      : press?.outcome;
  }

  #listen(): void {
    if (!runsScripts()) return;
    for (const type of PRESS_EVENTS) addEventListener(type, this.#check, true);
  }

  readonly #check = (event: Event): void => {
    const press = this.#press;
    if (!press || !event.isTrusted) return;
    const isOnTarget = event.composedPath().some((step) => press.receivers.includes(step));
    if (press.outcome === 'lost') press.outcome = isOnTarget ? 'hit' : 'missed';
    if (press.outcome === 'missed') {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === 'pointerup' && !isOnTarget && press.element.checkVisibility()) {
      const { x, y } = press.element.getBoundingClientRect();
      if (Math.hypot(x - press.box.x, y - press.box.y) > press.box.height / 4) press.outcome = 'slipped';
    }
  };
}
