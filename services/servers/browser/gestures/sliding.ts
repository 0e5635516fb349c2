import type { FieldValue } from '../../../../client/page/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';
import { typeKeys } from './typing.ts';
import type { Verdict } from './verdict.ts';

const MAX_PRESSES = 500;
const REACTION_MS = 200;
/** Page Up and Page Down are tried when the value is more arrow presses away than this. */
const FAR_STEPS = 20;

/** Sets an ARIA slider or spinbutton with the keys that its pattern promises. */
export async function slideTo(visit: Visit, field: Found, value: FieldValue): Promise<Verdict> {
  const { input } = visit;
  const { frame, ref } = field;
  const range = await frame.call('rangeOf', ref);
  const { label, min = -Infinity, max = Infinity } = range;
  const wanted = typeof value === 'boolean' || String(value).trim() === '' ? NaN : Number(value);
  if (!(wanted >= min && wanted <= max)) {
    const bounds = Number.isFinite(max - min) ? ` from ${min} to ${max}` : '';
    throw new ToolError('INVALID_ARGUMENT', `${label} takes a number${bounds}.`, 'Give such a number.');
  }
  await input.aim(field, { isHover: true });
  await frame.call('focusEnabled', ref);

  let now = range.now ?? NaN;
  let presses = 0;
  const read = async (): Promise<number> => (await frame.call('rangeOf', ref)).now ?? NaN;
  /** Returns how far the key moved the value. */
  const press = async (key: string): Promise<number> => {
    const before = now;
    presses++;
    await input.press(key);
    now = await read();
    if (now === before) {
      await input.rest(frame, REACTION_MS);
      now = await read();
    }
    return Math.abs(now - before);
  };
  const approach = async (up: string, down: string, isNear: (step: number) => boolean): Promise<number> => {
    let step = 0;
    while (presses < MAX_PRESSES && now !== wanted && !isNear(step)) {
      step = await press(now > wanted ? down : up);
      if (!step) break;
    }
    return step;
  };
  const isWithinHalf = (step: number): boolean => Math.abs(wanted - now) <= step / 2;

  if (range.takesDigits) {
    await typeKeys(visit, String(wanted));
    now = await read();
  } else {
    // An empty spinbutton has no value to measure a step from.
    if (Number.isNaN(now)) await press('ArrowUp');
    const [up, down] = range.isSideways ? ['ArrowRight', 'ArrowLeft'] : ['ArrowUp', 'ArrowDown'];
    const step = await approach(up, down, (moved) => moved > 0);
    if (step && Math.abs(wanted - now) > FAR_STEPS * step) await approach('PageUp', 'PageDown', isWithinHalf);
    if (step) await approach(up, down, () => isWithinHalf(step));
  }
  if (Math.abs(now - wanted) < 1e-9) return { enteredBy: 'arrows' };
  if (now !== (range.now ?? NaN) && !Number.isNaN(now))
    return { enteredBy: 'arrows', note: `The keys took ${label} to ${now}, and no nearer to ${wanted}.` };
  return {
    problem: `${label} did not get nearer to ${wanted} with the arrow keys, and stands at ${range.now ?? 'no value'}.`,
    hint: 'Use drag, or click with a position.',
  };
}
