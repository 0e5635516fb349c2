import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import type { FieldValue, Point } from '../../client/page/types.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { maskOf, parseChord } from './keys.ts';
import type { Page } from './page/page.ts';
import type { Found, Targets } from './targets.ts';

/** An overlay that fades out, or a drawer that slides in, is in the way for about this long. */
const TRANSITION_MS = 600;
const PRESS_ATTEMPTS = 4;
const DRAG_STEPS = 8;
/** On macOS the system, not the page, turns these keys into edits. */
const MAC_COMMANDS: Partial<Record<string, string>> = {
  a: 'selectAll',
  c: 'copy',
  v: 'paste',
  x: 'cut',
  z: 'undo',
};

export interface Press {
  button?: 'left' | 'right' | 'middle';
  double?: boolean;
  modifiers?: number;
}

/** Trusted mouse and keyboard input. */
export class Input {
  readonly #page: Page;
  readonly #targets: Targets;

  constructor(page: Page, targets: Targets) {
    this.#page = page;
    this.#targets = targets;
  }

  /** The point of the viewport at which the element is hit, once it has been scrolled to. */
  async aim({ frame, ref }: Found, press = false): Promise<Point> {
    const point = await this.#onceClear(async () =>
      this.#targets.toViewport(frame, await frame.call('aim', ref, press), true),
    );
    this.#page.emit('pointed', point);
    return point;
  }

  async hover(found: Found): Promise<void> {
    await this.#mouse({ type: 'mouseMoved', ...(await this.aim(found)) });
  }

  async click(found: Found, { button = 'left', double = false, modifiers = 0 }: Press = {}): Promise<void> {
    for (let attempt = 0; attempt < PRESS_ATTEMPTS; attempt++) {
      const point = { ...(await this.aim(found, true)), modifiers };
      const presses = (double ? [1, 2] : [1]).flatMap((clickCount) =>
        (['mousePressed', 'mouseReleased'] as const).map((type) => ({ type, ...point, button, clickCount })),
      );
      // Sent together: a move by itself waits for the next frame, and a press behind it does not.
      await this.#mouse({ type: 'mouseMoved', ...point }, ...presses);
      if (this.#page.loading.phase === 'leaving') return;
      const outcome = await found.frame.call('endPress');
      // Until an iframe of another site has been drawn where it now is, a press stops at its parent.
      const wasMisrouted = outcome === 'lost' && found.frame !== this.#page.frames.main;
      if (outcome !== 'missed' && !wasMisrouted) return;
      await sleep(TRANSITION_MS / PRESS_ATTEMPTS);
    }
    const problem = 'The element was not under the pointer when it was pressed, so it was not clicked.';
    throw new ToolError('CONFLICT', problem, 'Wait for it to come to rest, or focus it and use press_key.');
  }

  async drag(from: Found, to: Found): Promise<void> {
    const { cdp, health } = this.#page;
    let data: Protocol.Input.DragData | undefined;
    const onDrag = (event: Protocol.Input.DragInterceptedEvent): unknown => (data = event.data);
    const move = (point: Point): Promise<unknown> =>
      data
        ? health.bound(cdp.send('Input.dispatchDragEvent', { type: 'dragOver', ...point, data }))
        : this.#mouse({ type: 'mouseMoved', ...point, button: 'left' });

    await this.aim(to);
    const start = await this.aim(from);
    let end = start;
    cdp.on('Input.dragIntercepted', onDrag);
    try {
      await health.bound(cdp.send('Input.setInterceptDrags', { enabled: true }));
      await this.#mouse(
        { type: 'mouseMoved', ...start },
        { type: 'mousePressed', ...start, button: 'left', clickCount: 1 },
      );
      // What is dragged soon covers the destination, so that is measured first, and not tested for a hit.
      const measure = async (): Promise<Point> => {
        const { x, y, width, height } = await to.frame.call('boxOf', to.ref);
        return this.#targets.toViewport(to.frame, { x: x + width / 2, y: y + height / 2 }, false);
      };
      await move({ x: start.x + 3, y: start.y + 3 });
      await move({ x: start.x + 6, y: start.y + 6 });
      end = await measure();
      for (let step = 1; step <= DRAG_STEPS; step++) {
        const share = step / DRAG_STEPS;
        await move({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
      }
      if (data) {
        for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
          await health.bound(cdp.send('Input.dispatchDragEvent', { type, ...end, data }));
        }
      }
    } finally {
      cdp.off('Input.dragIntercepted', onDrag).post('Input.setInterceptDrags', { enabled: false });
      await this.#mouse({ type: 'mouseReleased', ...end, button: 'left', clickCount: 1 });
    }
  }

  async fill(field: Found, value: FieldValue): Promise<void> {
    const { cdp, frames, health } = this.#page;
    const isInIframe = field.frame !== frames.main;
    // A document can tell what covers its own field, but not what covers its iframe.
    if (isInIframe) await this.aim(field);
    const { point, step } = await this.#onceClear(() => field.frame.call('startFilling', field.ref, value));
    if (!isInIframe) this.#page.emit('pointed', point);
    if (step === 'type') await health.bound(cdp.send('Input.insertText', { text: String(value) }));
    if (step === 'delete') await this.press('Delete');
    if (step === 'click') await this.click(field);
  }

  async press(chord: string): Promise<void> {
    const { held, modifiers, pressed } = parseChord(chord);
    const isMacEdit = process.platform === 'darwin' && held.length === 1 && held[0]?.key === 'Meta';
    const command = isMacEdit ? MAC_COMMANDS[pressed.key] : undefined;
    const events: Protocol.Input.DispatchKeyEventRequest[] = [
      ...held.map((key, index) => ({
        type: 'rawKeyDown' as const,
        ...key,
        modifiers: maskOf(held.slice(0, index + 1)),
      })),
      {
        type: pressed.text ? 'keyDown' : 'rawKeyDown',
        ...pressed,
        modifiers,
        commands: command ? [command] : undefined,
      },
      { type: 'keyUp', ...pressed, modifiers, text: undefined },
      ...held
        .map((key, index) => ({ type: 'keyUp' as const, ...key, modifiers: maskOf(held.slice(0, index)) }))
        .reverse(),
    ];
    await this.#page.health.bound(
      Promise.all(events.map((event) => this.#page.cdp.send('Input.dispatchKeyEvent', event))),
    );
  }

  async #onceClear<Value>(attempt: () => Promise<Value>): Promise<Value> {
    const giveUpAt = performance.now() + TRANSITION_MS;
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        const mayPass =
          error instanceof ToolError && error.code === 'CONFLICT' && !this.#page.health.obstacle();
        if (!mayPass || performance.now() > giveUpAt) throw error;
        await sleep(TRANSITION_MS / 6);
      }
    }
  }

  #mouse(...events: Protocol.Input.DispatchMouseEventRequest[]): Promise<unknown> {
    return this.#page.health.bound(
      Promise.all(events.map((event) => this.#page.cdp.send('Input.dispatchMouseEvent', event))),
    );
  }
}
