import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import type { Aim } from '../../../client/page/reach.ts';
import type { Wheel } from '../../../client/page/scrolling.ts';
import type { Point } from '../../../client/page/types.ts';
import { ToolError } from '../../base/tool-error.ts';
import { chordEvents, insertionEvents, type KeyEvent } from './keys.ts';
import type { Frame } from './page/frames.ts';
import type { Page } from './page/page.ts';
import type { Found, Targets } from './targets.ts';

/** An overlay that fades out, or a drawer that slides in, is in the way for about this long. */
const TRANSITION_MS = 600;
/** How long to wait while the page can be seen to be still animating. */
const ANIMATION_MS = 3000;
const RETRY_MS = 100;
const PRESS_ATTEMPTS = 4;
const MAX_WHEEL_TURNS = 30;
const WHEEL_REST_MS = 700;

export interface Press {
  button?: 'left' | 'right' | 'middle';
  double?: boolean;
  modifiers?: number;
  position?: Point;
}

const isInTheWay = (error: unknown): boolean => error instanceof ToolError && error.code === 'CONFLICT';

/** Trusted mouse and keyboard input. The gestures that are made of it are in `gestures/`. */
export class Input {
  readonly #page: Page;
  readonly #targets: Targets;

  constructor(page: Page, targets: Targets) {
    this.#page = page;
    this.#targets = targets;
  }

  /**
   * Whether a navigation has begun. Chromium holds back all commands to the page until it commits.
   */
  get isLeaving(): boolean {
    return this.#page.loading.phase === 'leaving';
  }

  /** Scrolls to the element, and returns the viewport point at which the pointer would hit it. */
  async aim(found: Found | undefined, aim: Aim = {}, press = false): Promise<Point> {
    const point = found ? await this.#aimAt(found, aim, press) : await this.#inViewport(aim.position);
    this.#page.emit('pointed', point);
    return point;
  }

  async hover(found: Found | undefined, position?: Point): Promise<void> {
    await this.mouse({ type: 'mouseMoved', ...(await this.aim(found, { position, isHover: true })) });
  }

  /** Returns a note if the press hit the element but produced no click. */
  async click(found: Found | undefined, press: Press = {}): Promise<string | undefined> {
    const { button = 'left', double = false, modifiers = 0, position } = press;
    for (let attempt = 0; attempt < PRESS_ATTEMPTS; attempt++) {
      const point = { ...(await this.aim(found, { position }, true)), modifiers };
      const presses = (double ? [1, 2] : [1]).flatMap((clickCount) =>
        (['mousePressed', 'mouseReleased'] as const).map((type) => ({ type, ...point, button, clickCount })),
      );
      // The events are sent together, because a lone mouse move waits for the next frame and a
      // following press flushes it.
      await this.mouse({ type: 'mouseMoved', ...point }, ...presses);
      if (!found || this.isLeaving) return undefined;
      const outcome = await found.frame.call('endPress');
      if (outcome === 'slipped') {
        return 'The element moved between the press and the release, so the release landed elsewhere.';
      }
      // Chromium drops a press on a document, or on an iframe of another site, that it has not yet drawn.
      if (outcome !== 'missed' && outcome !== 'lost') return undefined;
      await sleep(TRANSITION_MS / PRESS_ATTEMPTS);
    }
    const problem = 'The element was not under the pointer when it was pressed, so it was not clicked.';
    throw new ToolError('CONFLICT', problem, 'Wait for it to come to rest, or focus it and use press_key.');
  }

  /** Turns the wheel at a point of a frame, and waits for the page to follow. */
  async wheel(frame: Frame, { point, by }: Wheel): Promise<void> {
    const at = await this.#targets.toViewport(frame, point, false);
    await this.mouse(
      { type: 'mouseMoved', ...at },
      { type: 'mouseWheel', ...at, deltaX: by.x, deltaY: by.y },
    );
    await frame.call('nextFrame');
    await this.rest(frame, WHEEL_REST_MS);
    await this.awaitStillness(frame);
  }

  async press(chord: string): Promise<void> {
    await this.keys(chordEvents(chord));
  }

  /**
   * Inserts a text between one `keydown` and `keyup`, for pages that read a field on those events.
   */
  async insert(text: string): Promise<void> {
    const [down, up] = insertionEvents(text);
    await Promise.all([this.keys([down]), this.insertAlone(text), this.keys([up])]);
  }

  async insertAlone(text: string): Promise<void> {
    await this.#page.health.bound(this.#page.cdp.send('Input.insertText', { text }));
  }

  async keys(events: KeyEvent[]): Promise<void> {
    const { cdp, health } = this.#page;
    await health.bound(Promise.all(events.map((event) => cdp.send('Input.dispatchKeyEvent', event))));
  }

  async mouse(...events: Protocol.Input.DispatchMouseEventRequest[]): Promise<void> {
    const { cdp, health } = this.#page;
    await health.bound(Promise.all(events.map((event) => cdp.send('Input.dispatchMouseEvent', event))));
  }

  /** Waits up to `limitMs` for the work that the action has started so far. */
  async rest(frame: Frame, limitMs: number): Promise<void> {
    await frame.call('settle', limitMs);
  }

  /**
   * Waits for the CSS animations that move an element, or without `ref` for all finite animations
   * in the frame.
   */
  async awaitStillness(frame: Frame, ref?: string): Promise<void> {
    const giveUpAt = performance.now() + (ref ? ANIMATION_MS : TRANSITION_MS);
    while (performance.now() < giveUpAt && (await frame.call('isAnimating', ref)))
      await frame.call('nextFrame');
  }

  /**
   * Retries an attempt to reach an element while the obstacle may be temporary, such as a fading
   * overlay.
   */
  async onceClear<Value>(found: Found, attempt: () => Promise<Value>): Promise<Value> {
    const startedAt = performance.now();
    for (let isFirst = true; ; isFirst = false) {
      try {
        return await attempt();
      } catch (error) {
        if (!isInTheWay(error) || this.#page.health.obstacle()) throw error;
        const waited = performance.now() - startedAt;
        const mayPass =
          waited < TRANSITION_MS || (waited < ANIMATION_MS && (await found.frame.call('isAnimating')));
        if (!mayPass && !isFirst) {
          if (await this.wheelTo(found)) return attempt();
          throw error;
        }
        if (isFirst) await this.#approach(found);
        await sleep(RETRY_MS);
      }
    }
  }

  async #aimAt(found: Found, aim: Aim, press: boolean): Promise<Point> {
    const { frame, ref } = found;
    // A position means little on an element that is still growing or sliding into place.
    if (aim.position) await this.awaitStillness(frame, ref);
    return this.onceClear(found, async () =>
      this.#targets.toViewport(frame, await frame.call('aim', ref, press, aim), true),
    );
  }

  async #inViewport(position: Point | undefined): Promise<Point> {
    const { width, height } = (await this.#page.frames.requireMain().call('viewport')).view;
    if (position && position.x >= 0 && position.y >= 0 && position.x < width && position.y < height) {
      return position;
    }
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The position lies outside the viewport, which is ${width} by ${height} px.`,
      'Scroll first, or give a target.',
    );
  }

  /** The buttons of a row often take pointer events only while the pointer is over that row. */
  async #approach({ frame, ref }: Found): Promise<void> {
    const point = await frame.call('approachPoint', ref);
    if (point)
      await this.mouse({ type: 'mouseMoved', ...(await this.#targets.toViewport(frame, point, false)) });
  }

  /** Some panes move their content by script, and only the wheel scrolls them. Returns whether it helped. */
  async wheelTo({ frame, ref }: Found): Promise<boolean> {
    let distance = Infinity;
    for (let turns = 0; turns < MAX_WHEEL_TURNS; turns++) {
      const wheel = await frame.call('wheelToward', ref);
      if (!wheel) return turns > 0;
      const left = Math.hypot(wheel.by.x, wheel.by.y);
      if (left >= distance) return false;
      distance = left;
      await this.wheel(frame, wheel);
    }
    return false;
  }
}
