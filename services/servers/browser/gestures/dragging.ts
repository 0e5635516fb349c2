import type { Protocol } from 'devtools-protocol';
import type { Point } from '../../../../client/page/types.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';

/** The longest that a library may want the button held before it starts a drag. */
const HOLD_MS = 1100;
/** How long a list may take to react to the pointer, or to finish moving its rows aside. */
const REACTION_MS = 400;
/** The first small moves, in pixels, which pass the distance at which libraries start a drag. */
const NUDGES = [3, 7, 12];
const LANDINGS = 4;
const NEAR_PX = 48;
const STEPS = 6;
/**
 * The pointer goes this far past the target's middle, because lists insert before or after by which
 * half it is in.
 */
const PAST_MIDDLE_PX = 2;

export interface DragEnd {
  found?: Found;
  position?: Point;
}

const distanceBetween = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y);

function toward(from: Point, to: Point, pixels: number): Point {
  const share = pixels / (distanceBetween(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * Drags as a user does: it holds the button, starts slowly, waits a frame after each move, and
 * pauses before release.
 */
export async function drag(visit: Visit, from: DragEnd, to: DragEnd): Promise<void> {
  const { page, input } = visit;
  const { cdp, health } = page;
  const frame = from.found?.frame ?? page.frames.requireMain();
  // If both ends fit in the viewport, this scrolls both into view, so that the drag needs no
  // scrolling.
  if (to.found) await input.aim(to.found, { isHover: true });
  if (from.found) await input.awaitStillness(frame, from.found.ref);
  const start = await input.aim(from.found, from);
  const heading = await measure(visit, to);
  let pointer = start;

  // With `Input.setInterceptDrags`, Chromium hands a native drag to CDP, and this code sends the
  // drag events.
  let data: Protocol.Input.DragData | undefined;
  let hasEntered = false;
  const onDrag = (event: Protocol.Input.DragInterceptedEvent): unknown => (data = event.data);
  const sendDrag = async (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel'): Promise<void> => {
    if (data) await health.bound(cdp.send('Input.dispatchDragEvent', { type, ...pointer, data }));
  };
  const moveTo = async (point: Point): Promise<void> => {
    pointer = point;
    if (data) {
      if (!hasEntered) await sendDrag('dragEnter');
      hasEntered = true;
      await sendDrag('dragOver');
    } else await input.mouse({ type: 'mouseMoved', ...point, button: 'left' });
    await frame.call('nextFrame');
  };
  const restAt = async (point: Point): Promise<void> => {
    await moveTo(point);
    await input.rest(frame, REACTION_MS);
  };

  cdp.on('Input.dragIntercepted', onDrag);
  try {
    await health.bound(cdp.send('Input.setInterceptDrags', { enabled: true }));
    await input.mouse({ type: 'mouseMoved', ...start });
    await input.mouse({ type: 'mousePressed', ...start, button: 'left', clickCount: 1 });
    // A library that needs a long press sets a timer, and `rest` waits for that timer.
    await input.rest(frame, HOLD_MS);
    for (const pixels of NUDGES) await moveTo(toward(start, heading, pixels));
    await input.rest(frame, REACTION_MS);

    // Drop zones may grow once a drag has begun, so the target is measured again. The exceptions
    // are a nearby target, which may already have moved aside, and the dragged element itself.
    const isAfar = distanceBetween(start, heading) > NEAR_PX && to.found?.ref !== from.found?.ref;
    const measured = isAfar ? await measure(visit, to) : heading;
    const locateEnd = async (mustCentre: boolean): Promise<Point> => {
      const point = await to.found?.frame.call('locateDrop', mustCentre);
      return to.found && point ? visit.targets.toViewport(to.found.frame, point, false) : measured;
    };
    let end = await locateEnd(false);
    const setOff = pointer;
    for (let step = 1; step <= STEPS; step++)
      await moveTo(toward(setOff, end, (distanceBetween(setOff, end) * step) / STEPS));
    for (let attempt = 1; ; attempt++) {
      const last = to.position ? end : pastMiddle(end, start, heading);
      await restAt(toward(last, start, 1));
      await restAt(last);
      // Near the edge of a pane, libraries scroll it by themselves, which carries the destination away.
      if (attempt === LANDINGS || distanceBetween(end, await locateEnd(false)) <= 1) break;
      await moveTo(await locateEnd(true));
      end = await locateEnd(true);
    }
    await sendDrag('drop');
  } catch (error) {
    await sendDrag('dragCancel').catch(() => undefined);
    throw error;
  } finally {
    cdp.off('Input.dragIntercepted', onDrag).post('Input.setInterceptDrags', { enabled: false });
    await input.mouse({ type: 'mouseReleased', ...pointer, button: 'left', clickCount: 1 });
  }
}

/** Returns the target's current position, even if it is out of view. */
async function measure({ input, targets }: Visit, { found, position }: DragEnd): Promise<Point> {
  if (!found) return input.aim(undefined, { position });
  return targets.toViewport(found.frame, await found.frame.call('markDrop', found.ref, position), false);
}

function pastMiddle(middle: Point, start: Point, heading: Point): Point {
  const ahead = toward(start, heading, PAST_MIDDLE_PX);
  return { x: middle.x + ahead.x - start.x, y: middle.y + ahead.y - start.y };
}
