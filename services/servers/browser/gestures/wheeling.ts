import type { Scroll } from '../../../../client/page/scrolling.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';

/** The wheel distance for scrolling to an end. Some panes cap a single turn, so it is repeated. */
const LONG_TURN_PX = 100_000;
const MAX_TURNS = 10;

/** Scrolls natively where the browser does the scrolling, and with the wheel where a script does. Returns a note. */
export async function scroll({ page, input }: Visit, found: Found | undefined, how: Scroll): Promise<string> {
  const frame = found?.frame ?? page.frames.requireMain();
  const { x, y, to } = how;
  const isMove = x !== undefined || y !== undefined || to !== undefined;
  const point = isMove ? await frame.call('wheelPoint', found?.ref, how) : undefined;
  if (!point) {
    const note = await frame.call('scroll', found?.ref, how);
    await frame.call('awaitFrames');
    return !isMove && found && (await input.wheelTo(found))
      ? 'Turned the wheel until it came into view.'
      : note;
  }

  const by = to ? { x: 0, y: to === 'top' ? -LONG_TURN_PX : LONG_TURN_PX } : { x: x ?? 0, y: y ?? 0 };
  let moved: number | null = 0;
  for (let turns = 0; turns < (to ? MAX_TURNS : 1); turns++) {
    await frame.call('trackContent', point);
    await input.wheel(frame, { point, by });
    const last = (await frame.call('contentMoved')) ?? null;
    if (last === 0) return noteOf(moved);
    moved = last === null || moved === null ? null : moved + last;
  }
  return `${noteOf(moved)}${to ? ' It may not have reached the end.' : ''}`;
}

function noteOf(moved: number | null): string {
  if (moved === 0)
    return 'It did not move under the wheel, unless a canvas or an iframe scrolled inside itself.';
  return `Turned the wheel, and the content ${moved === null ? 'changed' : `moved by ${moved} px`}.`;
}
